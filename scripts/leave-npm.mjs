/** npm moves to the checkout before it runs a script, but a relative path means the folder where the user typed it. */
export const typedIn = process.env.INIT_CWD ?? process.cwd();

/** The IDE's terminals inherit this process's environment, where npm's variables would tie every `npm` to the checkout. */
export function leaveNpm() {
    process.chdir(typedIn);
    for (const name of Object.keys(process.env).filter(candidate => /^(npm_|INIT_CWD$)/.test(candidate))) {
        delete process.env[name];
    }
    process.env.PATH = process.env.PATH.replace(/^.*?node-gyp-bin[:;]/, '');
}
