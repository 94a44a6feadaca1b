import assert from 'node:assert/strict';
import { importedPaths } from './imported-paths';

/** Which of the `existing` files each import leads to. */
const resolved = (path, text, existing) => importedPaths({ path, text }).map(paths => paths.find(each => existing.includes(each)));

describe('importedPaths', () => {
    it('resolves a script\'s relative imports, each once', () => {
        const text = 'import a from \'./a.js\';\nimport \'pkg\';\nrequire("../b");\nimport(`./c`);\nexport * from \'..\';\njest.mock(\'./c\');';
        const files = ['src/a.ts', 'b.json', 'src/c/index.tsx', 'index.js'];
        assert.deepEqual(resolved('src/x.ts', text, files), files);
    });

    it('prefers a file of the importer\'s own kind', () => {
        const [text, files] = ['import \'./a\';\nimport \'./b.js\';\nimport \'./c\';', ['a', 'b', 'c/index']];
        const existing = files.flatMap(stem => [`${stem}.js`, `${stem}.ts`]);
        assert.deepEqual(resolved('x.js', text, existing), ['a.js', 'b.js', 'c/index.js']);
        assert.deepEqual(resolved('x.ts', text, existing), ['a.ts', 'b.ts', 'c/index.ts']);
        assert.deepEqual(resolved('x.scss', '@import \'./a\';', [...existing, 'a.scss']), ['a.scss']);
    });

    it('resolves Python\'s relative and absolute imports', () => {
        const text = 'from .a import x\nfrom .. import b\nfrom pkg.c import (\n    y,\n)\n    from d import z\nfrom . import (  # own\n    e)';
        const files = ['src/pkg/sub/a.py', 'src/pkg/b.py', 'src/pkg/c/__init__.py', 'src/pkg/sub/d.py', 'src/pkg/sub/e.py'];
        assert.deepEqual(resolved('src/pkg/sub/x.py', text, files), files);
    });

    it('resolves Rust\'s modules and C\'s includes', () => {
        assert.deepEqual(resolved('src/lib.rs', 'pub mod a;\nuse crate::b::X;', ['src/a.rs', 'src/b/mod.rs']), ['src/a.rs', 'src/b/mod.rs']);
        assert.deepEqual(importedPaths({ path: 'src/x.c', text: '#include <stdio.h>\n#include "../a.h"' }), [['a.h']]);
    });
});
