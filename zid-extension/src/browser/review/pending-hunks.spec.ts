import assert from 'node:assert/strict';
import fc from 'fast-check';
import { PendingHunks } from './pending-hunks';

function pending(before, after) {
    const review = new PendingHunks(before);
    review.followAgent(after);
    return review;
}

describe('PendingHunks', () => {
    it('rejects one hunk and leaves the other', () => {
        const review = pending('a\nb\nc\nd\n', 'A\nb\nc\nD\n');
        assert.equal(review.without([review.hunks[1]]), 'A\nb\nc\nd\n');
    });

    it('no longer rejects a hunk that was kept', () => {
        const review = pending('a\nb\nc\nd\n', 'A\nb\nc\nD\n');
        review.keep([review.hunks[0]]);
        assert.equal(review.without(review.hunks), 'A\nb\nc\nd\n');
    });

    it('takes up earlier verdicts, unless the lines have moved since', () => {
        const [before, after] = ['a\nb\nc\nd\ne\n', 'A\nb\nd\nE\n'];
        const earlier = pending(before, after);
        earlier.keep([earlier.hunks[0]]);
        const [same, moved] = [pending(before, after), pending(before, after)];
        moved.followUser(`top\n${after}`);
        [same, moved].forEach(review => review.keepAllBut(earlier.places));
        assert.equal(same.without(same.hunks), 'A\nb\nc\nd\ne\n');
        assert.equal(moved.without(moved.hunks), `top\n${before}`);
    });

    it('keeps typing above, right beside and below a hunk out of it', () => {
        const review = pending('a\nb\nc\n', 'a\nB\nB2\nc\n');
        review.followUser('top\na\nB\nB2\nc\n');
        review.followUser('top\na!\nB\nB2\nc\n');
        review.followUser('top\na!\nB\nB2\nnext\nc\nend');
        assert.equal(review.without(review.hunks), 'top\na!\nb\nnext\nc\nend');
        assert.equal(review.holdUserWork, false);
    });

    it('knows when the user typed inside a hunk, and spares the neighbour that changed with it', () => {
        const review = pending('a\nb\nc\n', 'a\nB\nc\n');
        review.followUser('a!\nB!\nc\n');
        assert.equal(review.holdUserWork, true);
        assert.equal(review.without(review.hunks), 'a!\nb\nc\n');
    });

    for (const [kind, after] of [['replacement', 'a\nB\nc\n'], ['insertion', 'a\nb\nx\nc\n'], ['removal', 'a\nc\n']]) {
        it(`has nothing left once the user undoes a ${kind}`, () => {
            const review = pending('a\nb\nc\n', after);
            review.followUser('a\nb\nc\n');
            assert.deepEqual(review.hunks, []);
        });
    }

    it('brings back mixed line endings, though an editor showed them all alike', () => {
        const review = pending('a\r\nb\nc\r\nd', 'a\r\nB\r\nc\r\nd');
        review.followUser('a\nB\nc\nd');
        review.followUser('a\r\nB\r\nc\r\nd');
        assert.equal(review.without(review.hunks), 'a\r\nb\nc\r\nd');
    });

    it('makes one hunk of a very large rewrite', () => {
        const text = prefix => `head\n${Array.from({ length: 20000 }, (_, index) => prefix + index).join('\n')}\ntail`;
        const review = pending(text('old'), text('new'));
        assert.deepEqual(review.hunks, [{ from: { start: 1, end: 20001 }, to: { start: 1, end: 20001 } }]);
    });

    const lines = fc.array(fc.constantFrom('', 'a', 'b', 'c', '\td'), { maxLength: 12 });

    it('returns to the very text it began with, however the hunks are rejected', () => {
        fc.assert(fc.property(lines, lines, fc.constantFrom('\n', '\r\n'), fc.nat(), (before, after, ending, pick) => {
            let text = after.join(ending);
            const review = pending(before.join(ending), text);
            while (review.hunks.length) {
                review.followAgent(text = review.without([review.hunks[pick % review.hunks.length]]));
            }
            assert.equal(text, before.join(ending));
        }), { seed: 1, numRuns: 500 });
    });

    it('never rejects a line of the user\'s without saying that it holds their work', () => {
        fc.assert(fc.property(lines, lines, fc.nat(), (before, after, place) => {
            const review = pending(before.join('\n'), after.join('\n'));
            review.followUser(after.toSpliced(place % (after.length + 1), 0, 'mine').join('\n'));
            assert.ok(review.holdUserWork || review.without(review.hunks).includes('mine'));
        }), { seed: 1, numRuns: 500 });
    });
});
