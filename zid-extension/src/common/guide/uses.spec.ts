import assert from 'node:assert/strict';
import { projectOf } from '../agent/test/chat-on-disk';
import { listUses } from './uses';

describe('the uses of a name', () => {
    const { files } = projectOf({
        'a.js': '// tidy trims.\nfunction tidy(text) {\n  return text.tidy("tidy").trim();\n}\n'
            + 'function title(text) {\n  return tidy(text);\n}\nexports.tidy = tidy;\n',
        'b.js': 'const { tidy } = require(\'./a\');\ntidy(\'\');\nMath.tidy(1);\n',
        'README.md': 'Call tidy.\n'
    });

    it('are listed by code, without its definition, imports and mentions', async () => {
        for (const request of ['who calls tidy?', 'Where is `tidy()` used?', 'Wo wird tidy aufgerufen?']) {
            assert.equal(await listUses(files, request), '`tidy` is used here:\n- `title` (a.js:6)\n- b.js:2');
        }
    });

    it('are left to the model if more is asked, or the project does not define it', async () => {
        for (const request of ['Why is tidy used?', 'What does tidy call?', 'list the calls in tidy', 'who calls trim?', 'Where is tidy?']) {
            assert.equal(await listUses(files, request), undefined, request);
        }
    });
});
