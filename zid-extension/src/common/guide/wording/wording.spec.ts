import assert from 'node:assert/strict';
import { asksForEditorAction, subjectOfKeyQuestion } from './editor';
import { partsOf } from './kinds';
import { asksOnlyForAnswer } from './questions';

describe('the wording of a request', () => {
    it('tells a question for a key from one about code that handles keys', () => {
        assert.ok(['Is there a hotkey for undo?', 'Welche Taste öffnet die Suche?', 'highlight total here'].every(asksForEditorAction));
        assert.ok(!['Where is the shortcut defined?', 'Add a shortcut for undo', 'Highlight errors in red'].some(asksForEditorAction));
    });

    it('finds what a question for a key is about', () => {
        const questions = ['Which key undoes typing?', 'Is there a keyboard shortcut for undo?', 'Jakim skrótem cofnę?', 'Press the key for undo'];
        assert.deepEqual(questions.map(subjectOfKeyQuestion), ['undoes typing', 'undo', 'cofnę', undefined]);
    });

    it('tells a question from a polite order', () => {
        assert.ok(['It throws. Why is that?', 'Warum ist die Liste leer?'].every(asksOnlyForAnswer));
        assert.ok(!['Why does it throw? Fix it.', 'How about 5?', 'Can you make it 5?'].some(asksOnlyForAnswer));
    });

    it('counts the parts outside quotes, and sets no bound in a script that it cannot read', () => {
        assert.deepEqual(['Say "one, two and three"', 'Set a to 1 and b to 2', 'Измени a и b'].map(partsOf), [1, 2, Infinity]);
    });
});
