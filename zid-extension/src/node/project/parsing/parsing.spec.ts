import assert from 'node:assert/strict';
import { findDefinitions } from './definitions';
import { findSyntaxProblems } from './syntax-problems';

const SOURCES = {
    'a.js': [
        `const fs = require('fs');\nconst MAX = 3;\nconst f = () => { const local = 1; };\nexports.g = function g() { };
        X.prototype.h = function () { };
        class C { field = () => 1; m() { this.x = 1; } }\nmodule.exports = { k: function () { }, n: 1, f };\nexports.f = f;\nfunction* gen() { }`,
        'value MAX, function f, function g, function h, class C, function field, function m, function k, function gen'
    ],
    'a.ts': [
        'export interface I { m(): void }\ntype T = 1;\nenum E { A }\n' +
        'export abstract class C { size = 1; abstract a(): void; }\nexport const f = async <U>(u: U) => u;',
        'class I, function m, class T, class E, class C, value size, function a, function f'
    ],
    'a.py': [
        'MAX = 3\nclass C:\n    size: int = 1\n    @property\n    def m(self):\n        local = 1\nasync def f(): pass',
        'value MAX, class C, value size, function m, function f'
    ],
    'a.go': [
        'package a\nconst (\n  Max = 3\n)\nvar v int\ntype S struct{}\nfunc (s *S) M() { var local = 1 }\nfunc F() {}',
        'value Max, value v, class S, function M, function F'
    ],
    'a.rs': [
        'const MAX: u8 = 3;\nstruct S;\ntrait T { fn t(&self); }\nimpl S { pub fn m(&self) { let x = 1; } }',
        'value MAX, class S, class T, function t, function m'
    ],
    'A.java': [
        'class A {\n  static final int MAX = 3;\n  A() { }\n  void m() { int local = 1; }\n  enum E { X }\n}',
        'class A, value MAX, function A, function m, class E'
    ],
    'a.c': [
        '#define MAX 3\nstatic int count = 0;\ntypedef struct { int x; } point;\nstruct s { int y; };\n' +
        'char *f(struct s *p) { int local = 1; return 0; }',
        'value MAX, value count, class point, class s, function f'
    ]
};

describe('parsing', () => {
    for (const [path, [text, expected]] of Object.entries(SOURCES)) {
        it(`finds what ${path} defines, and its syntax errors`, async () => {
            assert.equal((await findDefinitions(path, text)).map(({ kind, name }) => `${kind} ${name}`).join(', '), expected);
            assert.deepEqual(await findSyntaxProblems(path, text.replaceAll('\n', '\r\n')), []);
            assert.notDeepEqual(await findSyntaxProblems(path, text.replace('(', '((')), []);
        });
    }

    it('gives a definition\'s lines', async () => {
        assert.deepEqual(
            await findDefinitions('a.js', '// é\r\nfunction f() {\r\n}\r\n'), [{ name: 'f', kind: 'function', startLine: 2, endLine: 3 }]
        );
    });

    it('finds wrong indentation in Python', async () => {
        for (const text of ['def f():\nreturn 1\n', 'a = 1\n  b = 2\n', 'if a:\n    b()\n      c()\n', 'if a:\n    b()\n  c()\n']) {
            assert.notDeepEqual(await findSyntaxProblems('a.py', text), [], text);
        }
        assert.deepEqual(await findSyntaxProblems('a.py', 'if a: b(); c()\nif a:\n  # why\n\tb(1,\n 2); c()\n'), []);
    });

    it('checks JSON, and allows comments where its reader does', async () => {
        assert.deepEqual(await findSyntaxProblems('a.json', '{\n"a": 1\n"b": 2}'), [{ line: 3, message: 'comma expected' }]);
        assert.notDeepEqual(await findSyntaxProblems('package.json', '{"a": 1,}'), []);
        assert.deepEqual(await findSyntaxProblems('tsconfig.json', '{"a": 1, // why\n}'), []);
    });

    it('finds nothing without a parser', async () => {
        assert.deepEqual([await findDefinitions('a.txt', 'function f() {'), await findSyntaxProblems('a.txt', '(')], [[], []]);
    });
});
