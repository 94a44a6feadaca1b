import assert from 'node:assert/strict';
import { findPlaceholder } from './placeholders';

const BEFORE = 'start();\none();\ntwo();\nthree();\nend();\n';
const inPlaceOfCode = line => findPlaceholder(BEFORE, `start();\n  ${line}\nend();\n`);

describe('findPlaceholder', () => {
    it('finds the ways in which models leave code out', () => {
        for (const line of [
            '// ...', '...', '# ... existing code ...', '/* rest of the file unchanged */', '<!-- remaining content here -->',
            '{/* ... other items */}',
            '// Rest of your code', '-- (unchanged)', '[... rest of the document ...]', '// other methods remain the same', '# omitted for brevity',
            'function two() { /* same as before */ }', 'class A { ... }', '// everything else stays the same', '… more lines', '// Existing code'
        ]) {
            assert.equal(inPlaceOfCode(line), line);
        }
    });

    it('lets ordinary code and comments replace code', () => {
        for (const line of [
            '...rest,', '[...other]', '[...rest, 1]', 'const { ...rest } = x;', '// Returns its input unchanged', '# Other settings', '// Loading...',
            'log("more to come...");', '// The rest is handled by the caller', '[existing]', '* serve({ ... })', '...   f("other")'
        ]) {
            assert.equal(inPlaceOfCode(line), undefined);
        }
    });

    it('objects only where lines are lost', () => {
        assert.equal(findPlaceholder(BEFORE, `${BEFORE}// ... more to come\n`), undefined);
        assert.equal(findPlaceholder('def f():\n    pass\n', 'def f():\n    ...\n'), undefined);
        assert.equal(findPlaceholder('// ...\na();\nb();\nc();\n', 'a();\nb();\n// ...\n'), undefined);
    });
});
