import { says, withoutQuotes } from './says';

const ASKING = [
    'what\'?s?|which|where|when|why|how|who|does|do (we|i|you)|(is|are) (there|it|the|we)',
    'was|welche\\p{L}*|wo|wann|warum|wieso|wie|wieviel\\p{L}*|gibt es|co|jak\\p{L}*|il[eu]|któr\\p{L}+|gdzie|kiedy|dlaczego|czy'
].join('|');
/** The start of a question, also after a preposition. "How about…?" is a proposal. */
const QUESTION = `((under|in|on|for|at|to|with|after|ab|nach|bei|mit|unter|na|w|po|od|do|przy) )?(${ASKING})(?!\\p{L}| about| if)`;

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
    return answerWanted(request) !== 'explain' && new RegExp(`(^|[.:,!] )${QUESTION}`, 'iu').test(request.trim());
}

/** A request that is one question, or ends in one, wants an answer, however much it sounds like a fault. */
export function asksOnlyForAnswer(request: string): boolean {
    const bare = withoutQuotes(request);
    const endsInQuestion = new RegExp(`(^|[.:,!] )${QUESTION}((?![.!?]\\s).)*\\?$`, 'iu').test(bare);
    const isOneQuestion = new RegExp(`^(?!when |wann |jak )${QUESTION}((?![.!?]\\s).)*$`, 'iu').test(bare);
    return (endsInQuestion || isOneQuestion) && !says(request, 'fix|repair|change|beheb|reparier|änder|napraw|zmie|(can|could|would|will) (you|we)');
}
