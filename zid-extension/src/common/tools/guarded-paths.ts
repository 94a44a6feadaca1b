const SECRET_NAMES = [
    /^\.env(rc)?($|[._-])/, /\.env$/, /^\.dev\.vars$/,
    /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|tfvars|tfstate|tfstate\.backup)$/,
    /(^|[._-])id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
    /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|dockercfg)$/,
    /^\.?(secrets?|credentials?)(\.[\w-]+)*\.(json|ya?ml|toml|ini|txt|xml|properties|conf|csv)$/, /^(\.secrets?|\.?credentials|kubeconfig)$/,
    /^(service[-_]?account|client[-_]secret).*\.json$/
];
const SECRET_PLACES = /(^|\/)(\.(ssh|aws|gnupg|kube|secrets)\/|\.docker\/config\.json$|\.git\/(.+\/)?config$)/;
const TEMPLATE = /[._-](example|sample|template|dist)$/;

/** Folders and files, at any depth, that make tools run code or instruct an agent. */
const CONFIGURATION_NAMES = new Set([
    '.git', '.theia', '.vscode', '.husky', '.githooks', '.devcontainer', 'agents.md', 'claude.md', '.mcp.json', '.envrc', '.pre-commit-config.yaml'
]);

/** Whether the name is that of a secrets file. `ProjectEntry.secret` also knows a file's other names. */
export function isSecret(path: string): boolean {
    const plain = plainSpelling(path);
    const name = plain.slice(plain.lastIndexOf('/') + 1).replace(/(\.(bak|old|orig|backup)|~)$/, '');
    return SECRET_PLACES.test(plain) || (!TEMPLATE.test(name) && SECRET_NAMES.some(pattern => pattern.test(name)));
}

export function isConfiguration(path: string): boolean {
    const plain = plainSpelling(path);
    return plain.split('/').some(part => CONFIGURATION_NAMES.has(part)) || /\.(code|theia)-workspace$|(^|\/)\.github\/workflows\//.test(plain);
}

/** Windows and macOS ignore case. Windows also ignores a stream name, on a folder too, and dots and spaces at a name's end. */
function plainSpelling(path: string): string {
    return path.toLowerCase().replaceAll('\\', '/').replace(/(?<=[^/]{2}):[^/]*/g, '').replace(/(?<=[^/. ])[. ]+(?=\/|$)/g, '');
}
