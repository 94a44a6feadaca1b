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
            'function two() { /* same as before */ }', 'class A { ... }', '// everything else stays the same', '… more lines', '// Existing code',
            '// Keep the other functions as they are', '// ... two, three ...', 'one(); // ... rest unchanged', 'pass  # existing code',
            '// <existing code>', '# TODO: rest of the code goes here', '// ... reszta bez zmian', '// Rest unverändert'
        ]) {
            assert.equal(inPlaceOfCode(line), line);
        }
    });

    it('lets ordinary code and comments replace code', () => {
        for (const line of [
            '...rest,', '[...other]', '[...rest, 1]', 'const { ...rest } = x;', '// Returns its input unchanged', '# Other settings', '// Loading...',
            'log("more to come...");', '// The rest is handled by the caller', '[existing]', '* serve({ ... })', '...   f("other")',
            'one(1); // unchanged', 'load(1) # Loading...', '// ... and then stop'
        ]) {
            assert.equal(inPlaceOfCode(line), undefined);
        }
    });

    it('finds one behind a brace, in a file that grows', () => {
        const before = 'function a() {\none();\n}\nfunction b() {\ntwo();\n}\n';
        assert.equal(findPlaceholder(before, `function a() {\nif (x) {\none();\n}\n${'more();\n'.repeat(5)}}\n// ...etc\n`), '// ...etc');
    });

    it('objects only where lines are lost', () => {
        assert.equal(findPlaceholder(BEFORE, `${BEFORE}// ... more to come\n`), undefined);
        assert.equal(findPlaceholder('def f():\n    pass\n', 'def f():\n    ...\n'), undefined);
        assert.equal(findPlaceholder('// ...\na();\nb();\nc();\n', 'a();\nb();\n// ...\n'), undefined);
    });
});
