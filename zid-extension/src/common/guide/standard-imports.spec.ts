import assert from 'node:assert/strict';
import { toReplacements } from './replacements';
import { importEdits } from './standard-imports';

const completed = (path, before, after) => toReplacements(after, importEdits(path, before, after)).text;
const edited = (path, before, old, fresh) => completed(path, before, before.replace(old, fresh));

describe('imports of the standard library', () => {
    it('follow an edit in Go, in order and within their group', () => {
        const source = 'package a\n\nimport (\n\t"fmt"\n\t"os"\n\n\t"example.org/b"\n)\n\nvar A = fmt.Sprint(os.Args, b.C)\n';
        assert.equal(edited('a.go', source, 'fmt.Sprint', 'strings.Join'),
            'package a\n\nimport (\n\t"os"\n\t"strings"\n\n\t"example.org/b"\n)\n\nvar A = strings.Join(os.Args, b.C)\n');
    });

    it('come and go as the only one of a Go file', () => {
        const [bare, importing] = ['package a\n\n// A is one.\nvar A = 1\n', 'package a\n\nimport "math"\n\n// A is one.\nvar A = math.Pi\n'];
        assert.equal(edited('a.go', bare, '1', 'math.Pi'), importing);
        assert.equal(edited('a.go', importing, 'math.Pi', '1'), bare);
    });

    it('stay below a docstring and `__future__`', () => {
        const head = '"""About.\n\nMore.\n"""\n';
        assert.equal(edited('a.py', `${head}\nA = 1\n`, '1', 'math.pi'), `${head}\nimport math\n\nA = math.pi\n`);
        const future = `${head}from __future__ import annotations\n`;
        assert.equal(edited('a.py', `${future}\nA = 1\n`, '1', 'math.pi'), `${future}import math\n\nA = math.pi\n`);
    });

    it('are written in the manner of the script', () => {
        assert.equal(edited('a.js', '\'use strict\';\n\nuse(1);\n', '1', 'os.EOL'),
            '\'use strict\';\n\nconst os = require(\'os\');\n\nuse(os.EOL);\n');
        assert.equal(edited('a.ts', 'import b from \'b\'\nb(1)\n', '1', 'os.EOL'), 'import b from \'b\'\nimport os from \'node:os\'\nb(os.EOL)\n');
    });

    it('stay if a string only looks like the start of a comment', () => {
        const source = 'package a\n\nimport "fmt"\n\nvar A = 1\nvar B = fmt.Sprint(2) /* two */\n';
        assert.deepEqual(importEdits('a.go', source, source.replace('1', '"src/*.go"')), []);
    });

    it('leave alone a variable, a property, a string, a comment and what is imported', () => {
        for (const [path, after] of [
            ['a.js', 'function f(path) {\n  return path.length;\n}\n'], ['a.js', 'use(a.path.length, "os.EOL"); // fs.read\n'],
            ['a.py', 'import os.path\nos.getcwd()\n'], ['a.py', 'from datetime import datetime\ndatetime.now()\n'],
            ['a.go', 'package a\n\nimport "example.org/errors"\n\nvar E = errors.New\n'], ['a.md', 'See os.path.\n']
        ]) {
            assert.deepEqual(importEdits(path, '', after), [], after);
        }
    });
});
