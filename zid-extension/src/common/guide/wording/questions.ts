import { says } from './says';

/** What sort of answer a question wants. A small model tells these apart less well than the opening words do. */
export function answerWanted(request: string): 'find' | 'explain' | 'question' {
    const explaining = [
        'explain|why|walk|describe|summar|review|overview|compare|differen|how (do|does|would|can|could|should|is|are)\\b',
        'what(\'s| is| does) .*\\b(do|for|about)\\W*$|erklär|warum|wieso|beschreib|wie funktion|was macht|wyjaśni|dlaczego|opisz|jak działa|co robi'
    ];
    const place = 'file|module|function|method|class|datei|modul|funktion|methode|plik|funkcj|metod';
    const isForPlace = says(request, `where|wo\\b|gdzie|(which|what|welche\\w*|któr\\w+|jaki\\w*) (${place})`);
    return says(request, explaining.join('|')) ? 'explain' : isForPlace ? 'find' : 'question';
}

export function isQuestionOfFact(request: string): boolean {
    const opening = /(^|[.:,!] )(what|which|where|when|how|under|was|welche|wo|wie|wann|co|jak|ile|któr|gdzie|kiedy)/i;
    return answerWanted(request) !== 'explain' && opening.test(request);
}

/** A request that ends in "what is…?" or "why…?" wants an answer, however much it sounds like a fault. */
export function asksOnlyForAnswer(request: string): boolean {
    const asking = '(what|which|where|why|how|was|welche|wo|warum|wie|co|jak|ile|któr|gdzie|dlaczego)(?! about| if)';
    return (
        new RegExp(`(^|[.!] )${asking}[^.!?]*\\?$`, 'i').test(request.trim()) && !/fix|repair|change|beheb|reparier|änder|napraw|zmie/i.test(request)
    );
}
