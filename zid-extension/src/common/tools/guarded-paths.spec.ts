import assert from 'node:assert/strict';
import { isConfiguration, isSecret } from './guarded-paths';

describe('guarded paths', () => {
    it('knows secrets under any spelling that a file system accepts', () => {
        const secrets = [
            '.env', 'api/.ENV.local', 'prod.env', '.env.', '.env::$DATA', 'tls\\site.PEM', 'site.key.bak', 'id_ed25519', '.npmrc', '.aws/config',
            '.git/config', 'config/secrets.prod.yml', 'credentials.json'
        ];
        assert.deepEqual(secrets.filter(path => !isSecret(path)), []);
        assert.deepEqual(['.env.example', 'id_rsa.pub', 'src/env.ts', 'keys.js', 'secrets.ts', '.environment/a.py'].filter(isSecret), []);
    });

    it('knows the files that run code or instruct the agent', () => {
        const guarded = [
            '.git', 'sub/.GIT/hooks/x', '.vscode./tasks.json', 'docs/agents.md', 'AGENTS.md ', 'a.code-workspace', '.github/workflows/ci.yml',
            '.vscode::$INDEX_ALLOCATION/tasks.json'
        ];
        assert.deepEqual(guarded.filter(path => !isConfiguration(path)), []);
        assert.deepEqual(['.gitignore', 'src/vscode/a.ts', 'MY-AGENTS.md'].filter(isConfiguration), []);
    });
});
