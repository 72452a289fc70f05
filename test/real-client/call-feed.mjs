// Lets a test make an agent's tool calls one at a time, within one turn. After the prompt `do:feed`, a mock API holds
// each of the agent's requests until the test has the next call ready.

export class CallFeed {
  #calls = [];
  #giveCall;
  #giveResult;

  /** For the test. Resolves to what the agent tells the model of this call, as text. */
  call(tool, input) {
    return new Promise((resolve) => {
      this.#calls.push({ tool, input, resolve });
      this.#handOver();
    });
  }

  /** For the mock. It reports the result of the last call, if there was one, and resolves to `[tool, input]`. */
  next(result) {
    this.#giveResult?.(result);
    return new Promise((resolve) => {
      this.#giveCall = resolve;
      this.#handOver();
    });
  }

  #handOver() {
    if (!this.#giveCall || this.#calls.length === 0) return;
    const { tool, input, resolve } = this.#calls.shift();
    this.#giveResult = resolve;
    this.#giveCall([tool, input]);
    this.#giveCall = undefined;
  }
}
