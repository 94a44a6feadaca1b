import assert from 'node:assert/strict';
import { describeCommand } from './agent-commands';
import { listShortcuts } from './shortcut-list';
import theiaCommands from './test/commands.json';

const commands = theiaCommands.map(describeCommand).filter(command => command.names.length);
const KEYS = { 'file-search.openFile': ['Ctrl+P'], 'workbench.action.showCommands': ['Ctrl+Shift+P', 'F1'], 'editor.fold': ['Ctrl+Shift+['] };
const list = filter => listShortcuts(commands, id => KEYS[id] ?? [], filter);

describe('listShortcuts', () => {
    it('gives key, label and id for a command in plain words', () => {
        assert.equal(list('the shortcut for quick open'), '- Ctrl+P for "File: Open File..." (file-search.openFile)');
    });

    it('finds the command of a key, however that is spelled', () => {
        for (const key of ['Ctrl+Shift+P', 'shift + strg + p', 'what does F1 do']) {
            assert.equal(list(key), '- Ctrl+Shift+P or F1 for "Show Command Palette" (workbench.action.showCommands)');
        }
        assert.equal(list('alt+q'), 'No command has the key alt+q.');
    });

    it('says so if the command has no key', () => {
        assert.match(list('fold all'), /^- No key for "Fold All"/);
    });

    it('keeps a list without a filter short', () => {
        const lines = listShortcuts(commands, () => ['F9'], '').split('\n');
        assert.equal(lines.length, 31);
        assert.match(lines[30], /^\d+ more/);
    });
});
