/** What the project's paths begin with in each root, given the folders' own names: nothing for a sole root, else a name that no other has. */
export function rootNames(folderNames: string[]): string[] {
    const names: string[] = [];
    for (const base of folderNames.map(name => name || 'root')) {
        let name = folderNames.length > 1 ? base : '';
        for (let count = 2; names.includes(name); count++) {
            name = `${base}-${count}`;
        }
        names.push(name);
    }
    return names;
}
