import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { LOCALIZATIONS } from './localizations';

const SOURCE = path.join(__dirname, '../..');

/** Every `nls.localize` call in the source, with `undefined` for a key or text that is not a literal. */
function localizeCalls() {
    const calls = [];
    const textOf = node => ts.isStringLiteralLike(node) ? node.text
        : ts.isBinaryExpression(node) && textOf(node.left) && textOf(node.right) ? textOf(node.left) + textOf(node.right) : undefined;
    const files = readdirSync(SOURCE, { recursive: true }).map(name => path.join(SOURCE, name));
    for (const file of files.filter(name => /(?<!\.spec)\.tsx?$/.test(name))) {
        const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
        const visit = node => {
            if (ts.isCallExpression(node) && node.expression.getText(source) === 'nls.localize') {
                calls.push({ file, key: textOf(node.arguments[0]), text: textOf(node.arguments[1]) });
            }
            ts.forEachChild(node, visit);
        };
        visit(source);
    }
    return calls;
}

const placeholdersOf = text => [...new Set(text.match(/\{\d+\}/g))].sort().join();

describe('translations', () => {
    let calls;
    let english;
    before(() => {
        calls = localizeCalls();
        english = new Map(calls.filter(({ key, text }) => key?.startsWith('zid/') && text).map(({ key, text }) => [key, text]));
    });

    it('have one literal English text for each key', () => {
        assert.ok(english.size > 0);
        assert.deepEqual(calls.filter(({ key, text }) => !key || !text || (key.startsWith('zid/') && english.get(key) !== text)), []);
    });

    for (const { languageName, translations } of LOCALIZATIONS) {
        it(`cover every key in ${languageName}, with the same placeholders`, () => {
            const isTranslated = (key, text) => translations[key] && placeholdersOf(translations[key]) === placeholdersOf(text);
            assert.deepEqual([...english].filter(([key, text]) => !isTranslated(key, text)), []);
        });

        it(`hold no unused key in ${languageName}`, () => {
            assert.deepEqual(Object.keys(translations).filter(key => !english.has(key)), []);
        });
    }
});
