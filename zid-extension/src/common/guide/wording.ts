import { pathsIn, quotesIn } from '../excerpts/terms';
import { escapeRegExp } from '../text/lines';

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

export function asksOnlyToAdd(request: string): boolean {
    return partsOf(request) === 1 && /^\W*(please |bitte )?(add|insert|append|prepend|put an?|füge|ergänze|dodaj)\s/i.test(request);
}

export function asksForAbove(request: string): boolean {
    return /\b(before|above|top|start|beginning|prepend|vor|anfang|przed|początku)\b/i.test(withoutQuotes(request));
}

export function asksToReplace(request: string): boolean {
    const bare = withoutQuotes(request);
    const has = (words: string): boolean => new RegExp(`(?<!\\p{L})(${words})(?!\\p{L})`, 'iu').test(bare);
    return has('change|replace|reword|becomes?|instead|make it|ändere|ersetze|statt|zmień|zamień|zamiast')
        && !has('add|insert|append|prepend|after|before|below|above|under|when|if|unless|not|füge|nach|vor|wenn|nicht|dodaj|po|przed|gdy|jeśli|nie');
}

/** Whether, of two quoted texts, `text` is the one that is wanted. */
export function namesAsNew(request: string, text: string, other: string): boolean {
    const [wanted, unwanted] = [text, other].map(escapeRegExp);
    const forward = `${unwanted}.[^"'\`]*\\s(to|with|into|by|becomes?|->|→|zu|durch|in|na)\\s+.${wanted}`;
    return new RegExp(`${forward}|${wanted}.[^"'\`]*\\s(instead of|statt|zamiast)\\s+.${unwanted}`, 'i').test(request);
}

export function asksForNewFunction(request: string): boolean {
    const verb = 'add|create|write|implement|new|füge|schreib\\p{L}*|neue|dodaj|napisz';
    const filler = 'an?|new|public|private|static|async|helper|exported|eine|neue|nową';
    return new RegExp(`(^|\\s)(${verb})( (${filler}))* (function|method|func|funktion|methode|funkcję|metodę)(?!\\p{L})`, 'iu').test(request);
}

/** The clause about one file, in a request that has one for each of several files. */
export function clauseAbout(request: string, mention: string, mentions: string[]): string | undefined {
    const clauses = request.split(/(?:[.;]|,? (?:and|und|oraz|i)(?: also| then)?|, then)\s+(?=(?:[^"]*"[^"]*")*[^"]*$)/);
    const [own, ...others] = [mention, ...mentions.filter(other => other !== mention)].map(name => clauses.filter(clause => clause.includes(name)));
    const hasWords = (clause: string, count: number): boolean => clause.split(/\s+/).length >= count;
    const isApart = others.length > 0 && others.flat().every(clause => hasWords(clause, 2) && !own.includes(clause));
    return isApart && own.length === 1 && hasWords(own[0], 4) && clauses.length === mentions.length ? own[0] : undefined;
}

/** A request that ends in "what is…?" or "why…?" wants an answer, however much it sounds like a fault. */
export function asksOnlyForAnswer(request: string): boolean {
    const asking = '(what|which|where|why|how|was|welche|wo|warum|wie|co|jak|ile|któr|gdzie|dlaczego)(?! about| if)';
    return (
        new RegExp(`(^|[.!] )${asking}[^.!?]*\\?$`, 'i').test(request.trim()) && !/fix|repair|change|beheb|reparier|änder|napraw|zmie/i.test(request)
    );
}

/** "Add a .npmrc": the path is spoken of as a new thing. */
export function speaksOfNew(request: string, mention: string): boolean {
    return /\b(an?|new|eine?|neue|nowy)( file| datei| plik)? ["'`]?$/i.test(request.split(mention)[0]);
}

/** The kind of a request that opens with "move FILE" or "rename NAME to NAME". */
export function openingKind(request: string, files: string[]): 'move' | 'rename' | undefined {
    const opening = /^\W*(?:please |bitte )?(move|rename|verschiebe|przenieś) (?:the file |die datei |plik )?["'`@]?(.*)/i;
    const [, verb = '', rest = ''] = opening.exec(request) ?? [];
    if (files.some(file => rest.startsWith(file))) {
        return /rename/i.test(verb) ? 'rename' : 'move';
    }
    return /rename/i.test(verb) && /^[\w$]+`? to `?[\w$]+`?([ .,]|$)/.test(rest) ? 'rename' : undefined;
}

/** A question for a key, or an order to mark text. A model would answer the first from memory, not from the user's keymap. */
export function asksForEditorAction(request: string): boolean {
    const isAboutKey = /shortcut|hotkey|key ?binding|key combo|kürzel|welcher? taste|skrót/i.test(request);
    const isAboutCode = /\b(where|defined?|handler|function|add|implement|wo|gdzie)\b/i.test(request);
    return asksToMark(request) || (isAboutKey && request.includes('?') && !isAboutCode);
}

export function asksToMark(request: string): boolean {
    return /^\W*(highlight|markiere|podświetl) .*(file|editor|here|datei|pliku)\W*$/i.test(request);
}

/** In a request to the editor that asks which key does something: that something. */
export function subjectOfKeyQuestion(request: string): string | undefined {
    const key = '(?:keyboard )?(?:shortcut|hotkey|key(?: ?binding| combo\\w*)?|\\p{L}*kürzel|taste(?:nkombination)?|skrót\\p{L}*|klawisz\\p{L}*)';
    const opening = 'wh|is there|mit welch|welch|gibt es|jak|któr';
    const question = new RegExp(`^(?:${opening})[\\p{L}' ]{0,16}? ${key} (?:(?:for|to|zum|für|do) )?(.+)\\?$`, 'iu');
    return question.exec(request.trim())?.[1];
}

export function asksForFile(request: string): boolean {
    return /\b(file|module|readme|licen[cs]e|makefile|dockerfile|datei|modul|plik|moduł)/i.test(request);
}

/** How many things a request can ask for at most. */
export function partsOf(request: string): number {
    const bare = withoutQuotes(request);
    const isOtherScript = /[^\p{Script=Latin}\P{L}]/u.test(bare);
    return isOtherScript ? Infinity : Math.max(1 + (bare.match(JOINT)?.length ?? 0), pathsIn(bare).length);
}

function withoutQuotes(request: string): string {
    return quotesIn(request).reduce((rest, quote) => rest.replace(quote, ''), request.trim());
}
