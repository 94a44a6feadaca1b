import { pathsIn, quotesIn } from '../excerpts/terms';

// What a request's wording rules out, whatever the model chose. In English, German and Polish; elsewhere only the model and the guards decide.

const WITHIN = '(?:from|in|inside|within|out of|aus|im|z|ze|w|we)(?: (?:the|der|dem|file|datei|pliku))*';
const JOINT =
    /[,;&+\n]|[.!?]\s|\s(?:and|also|then|plus|und|sowie|dann|i|oraz|potem|et|y|e|en|och|ve)\s|\b(?:all|both|every|each|alle|beide|wszystk\w+)\b/gi;

/** "Remove the flag from a.js" speaks of a place in the file, not of the file. */
export function speaksOfInside(request: string, mention: string): boolean {
    const before = request.split(mention).slice(0, -1);
    return before.every(text => new RegExp(`(?:^|\\s)${WITHIN} ["'\`@]?(?:\\./)?$`, 'i').test(text));
}

export function asksOnlyToRemove(request: string): boolean {
    return partsOf(request) === 1 && /^\W*(please |bitte )?(remove|delete|drop|entferne|lösche|usuń)/i.test(request);
}

export function asksForFile(request: string): boolean {
    return /\b(file|module|readme|licen[cs]e|makefile|dockerfile|datei|modul|plik|moduł)/i.test(request);
}

/** How many things a request can ask for at most. */
export function partsOf(request: string): number {
    const bare = quotesIn(request).reduce((rest, quote) => rest.replace(quote, ''), request.trim());
    const isOtherScript = /[^\p{Script=Latin}\P{L}]/u.test(bare);
    return isOtherScript ? Infinity : Math.max(1 + (bare.match(JOINT)?.length ?? 0), pathsIn(bare).length);
}
