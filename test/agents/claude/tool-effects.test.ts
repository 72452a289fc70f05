import { expect, test } from 'vitest';
import { readTool } from '../../../src/agents/claude/tool-effects.ts';

test.each([
  ['a tool that is not known', 'Novel', {}],
  ['a tool that is not known, even with a command', 'Novel', { command: 'ls' }],
  ['a skill', 'Skill', { skill: 'deploy' }],
  ['a workflow by its name', 'Workflow', { name: 'kept', script: 'unused' }],
  ['a workflow that is only resumed', 'Workflow', { resumeFromRunId: 'wf_1' }],
  ['a script behind ..', 'Workflow', { scriptPath: 'link/../flow.js' }],
  ['a script behind ~', 'Workflow', { scriptPath: '~/flow.js' }],
  ['an upload whose path ends in a space', 'Projects', { method: 'project_write', local_path: '/a.md ' }],
  ['a notebook behind ..', 'NotebookEdit', { notebook_path: '/link/../a.ipynb', new_source: '' }],
  ['an artifact with a field that is not known', 'Artifact', { file_path: '/a.html', files: ['/b.js'] }],
  ['the removal of a worktree', 'ExitWorktree', { action: 'remove' }],
  ['the run of a remote trigger', 'RemoteTrigger', { action: 'run', trigger_id: 't' }],
])('there is no Allow for %s', (_, tool, input) => {
  expect(readTool(tool, input).noAllow).toEqual(expect.any(String));
});

test.each([
  ['Bash', { command: 'ls' }, undefined],
  ['PowerShell', { command: 'ls' }, undefined],
  ['mcp__notes__run', { command: 'ls' }, undefined],
  ['Workflow', { scriptPath: 'flow.js', script: 'unused' }, ['flow.js']],
  ['Artifact', { action: 'upload_asset', url: 'u', file_paths: ['/a.css', '/b.js'] }, ['/a.css', '/b.js']],
  ['Projects', { method: 'project_write', path: 'a', local_path: '/a.md' }, ['/a.md']],
])('%s with %j can be allowed, and these files are shown: %j', (tool, input, reads) => {
  const reading = readTool(tool, input);
  expect([reading.noAllow, reading.reads]).toEqual([undefined, reads]);
});
