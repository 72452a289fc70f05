// The answers that have been chosen for a set of questions, and the question that the keys are on.
import { type Choice, isAnswer, type Question } from '../../state/views/request-body.ts';

export class Choices {
  readonly questions: Question[];
  readonly made: Choice[];
  current = 0;

  constructor(questions: Question[]) {
    this.questions = questions;
    this.made = questions.map(() => ({ options: [] }));
  }

  get question(): Question | undefined {
    return this.questions[this.current];
  }

  get otherWords(): string | undefined {
    return this.made[this.current]?.otherWords;
  }

  /** -1 once each has an answer. */
  get firstUnanswered(): number {
    return this.questions.findIndex((question, index) => !isAnswer(this.made[index], question));
  }

  choose(option: number): void {
    const { question } = this;
    const choice = this.made[this.current];
    if (!question?.options[option] || !choice) return;
    const others = choice.options.filter((other) => other !== option);
    const toggled = others.length < choice.options.length ? others : [...others, option].sort();
    this.#set(question.isMultiple ? { ...choice, options: toggled } : { options: [option] });
  }

  /** Empty text clears the words that were typed before. */
  setOtherWords(words: string): void {
    const options = this.made[this.current]?.options ?? [];
    if (!words) this.made[this.current] = { options };
    else this.#set({ options: this.question?.isMultiple ? options : [], otherWords: words });
  }

  move(by: number): void {
    this.current = Math.max(0, Math.min(this.questions.length - 1, this.current + by));
  }

  #set(choice: Choice): void {
    this.made[this.current] = choice;
    if (!this.question?.isMultiple) this.move(1);
  }
}
