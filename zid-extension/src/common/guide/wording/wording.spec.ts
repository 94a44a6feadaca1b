import assert from 'node:assert/strict';
import { asksForEditorAction, subjectOfKeyQuestion } from './editor';
import { asksForEarlyExit, asksOnlyToAdd, asksOnlyToRemove, asksToSetValue, givesNumber, isWish, leansOnUnsaid } from './edits';
import { isNoQuestion, openingKind, partsOf } from './kinds';
import { asksOnlyForAnswer } from './questions';

describe('the wording of a request', () => {
    it('tells a question for a key from one about code that handles keys', () => {
        assert.ok(['Is there a hotkey for undo?', 'Welche Taste öffnet die Suche?', 'highlight total here'].every(asksForEditorAction));
        assert.ok(!['Where is the shortcut defined?', 'Add a shortcut for undo', 'Highlight errors in red'].some(asksForEditorAction));
    });

    it('tells a report of a fault from a question about one, and from a wish', () => {
        assert.deepEqual(['The timer keeps firing.', 'Why does the timer keep firing', 'It crashes?'].map(isNoQuestion), [true, false, false]);
        assert.ok(['load() should accept lists', 'It throws Error, but should throw a RangeError', 'It beeps, remove it'].every(isWish));
        assert.ok(!['load() returns 1, but should give 2', 'The total is wrong'].some(isWish));
    });

    it('knows when an address is left unsaid', () => {
        assert.ok(['Update the link to the new one', 'Add our mail host to the list'].every(leansOnUnsaid));
        assert.ok(!['Add our host mail.example.org', 'Switch the parser to the new one'].some(leansOnUnsaid));
    });

    it('finds what a question for a key is about', () => {
        const questions = ['Which key undoes typing?', 'Is there a keyboard shortcut for undo?', 'Jakim skrótem cofnę?', 'Press the key for undo'];
        assert.deepEqual(questions.map(subjectOfKeyQuestion), ['undoes typing', 'undo', 'cofnę', undefined]);
    });

    it('tells a question from a polite order', () => {
        assert.ok(
            ['It throws. Why is that?', 'when does a.load() throw?', 'what throws here', 'Na co zamienia znak?', 'Warum ist die Liste leer?'].every(
                asksOnlyForAnswer
            )
        );
        assert.ok(
            !['Why does it throw? Fix it.', 'When I save, it throws', 'Count the rows', 'How about 5?', 'Can you make it 5?'].some(asksOnlyForAnswer)
        );
    });

    it('finds an early exit only where one is wanted', () => {
        assert.ok(['Throw a TypeError when size is negative', 'load should return null for an empty name'].every(asksForEarlyExit));
        assert.ok(![
            'Remove the guard for an empty name', 'Don\'t throw when name is empty', 'Return null instead of -1 when nothing fits',
            'I get this when loading: TypeError: x is not a function'
        ].some(asksForEarlyExit));
    });

    it('takes no word for another that begins with it, and no sum for an addition', () => {
        assert.ok(!['Dropdown should call closeMenu', 'deleteUser should log', 'Remove the copies by extracting parseLine'].some(asksOnlyToRemove));
        assert.deepEqual(['Add 5 seconds to the timeout', 'Accept yes too, we need it'].map(asksOnlyToAdd), [false, true]);
        assert.ok(!['Wrap the default export in a try', 'Convert the loop to ES6'].some(asksToSetValue));
    });

    it('tells a value that was never given from one that was', () => {
        const requests = [
            'Set it to the size we discussed',
            'I decided to switch to the dark theme',
            'Add the licence mentioned in a.txt to the list'
        ];
        assert.deepEqual(requests.map(leansOnUnsaid), [true, false, false]);
        assert.deepEqual(['Use the standard HTTPS port', 'Double it', 'Raise it — to fix the test'].map(givesNumber), [true, true, false]);
    });

    it('takes a request to delete a file for that only if the file itself is meant', () => {
        const requests = [
            'Get rid of a.js and its script',
            'Remove a.js from the build',
            'Remove a.js and b.js from the list',
            "Delete a.js's header"
        ];
        assert.deepEqual(requests.map(request => openingKind(request, ['a.js'])), ['delete', undefined, undefined, undefined]);
    });

    it('counts the parts outside quotes, and sets no bound in a script that it cannot read', () => {
        assert.deepEqual(['Say "one, two and three"', 'Set a to 1 and b to 2', 'Измени a и b'].map(partsOf), [1, 2, Infinity]);
    });
});
