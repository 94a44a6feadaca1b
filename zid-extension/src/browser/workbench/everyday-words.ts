/**
 * What people say for the words in command labels: English, German and Polish. Labels and queries both pass through it.
 * Each entry is a pattern for whole words in lower case without diacritics, where `*` stands for any ending. The first that fits wins.
 */
const MEANINGS: Record<string, string> = {
    'explorer': 'files? (tree|browser|explorer|list|pane|panel|navigator)|(project|folder|directory) (tree|view)|navigator'
        + '|dateibaum*|dateiexplorer*|dateiliste|eksplorator*|drzew* plik*',
    'source control': 'scm|version control|git (view|panel|pane|tab|sidebar)'
        + '|quellcodeverwaltung|versions(verwaltung|kontrolle)|kontrol* (wersji|zrodl*)',
    'command palette': 'palette|befehlspalette|palet*( polecen| komend)?',
    'word wrap': '((word|line|soft|text) ?)?wrap(s|ping|ped)?( (the )?(long )?lines)?|(zeilen)?umbr(uch|uche|echen)|zawij*( (wiersz|lini|tekst)*)?',
    'status bar': 'statusbar|status(leiste|zeile)|pas(ek|k*) stanu',
    'side panel': 'side ?bars?|seitenleiste*|pas(ek|k*) boczn*|panel* boczn*',
    'split right': 'side by side|nebeneinander|obok siebie',
    // Tells "Save As" from "Save".
    'elsewhere': '(as|to|from)$',
    'code': 'kod[u]?',
    'maximized': 'full ?screen|maximi[sz]*|vollbild*|maximier*|pel*n* ekran*|z?maksymaliz*',
    'goto back': 'go back',
    'goto': '(go|jump|navigate) to|take me to|spring*|gehe?|przejdz|skocz',
    'reopen': 'restore|wiederherstell*|przywroc*',
    'hide': 'close[sd]?|closing|dismiss|disable|deactivate|off|get rid of|(put|go) away'
        + '|ausblend*|aus$|zu$|verberg*|verbirg|versteck*|schlie(ss|ß)*|ausschalt*|deaktivier*'
        + '|ukry*|schowa*|zamkn*|zamyk*|wylacz*',
    'show': 'opens?|opening|display|unhide|enable|activate|(bring|pull) (up|back)|(turn|switch) on|on$|back$|back on'
        + '|zeig*|anzeig*|einblend*|ein$|an$|auf$|offne*|einschalt*|aktivier*|pokaz*|wyswietl*|otwor*|otwier*|wlacz*',
    'toggle': 'umschalt*|przelacz*',
    'increase': 'bigger|larger|enlarge|zoom in|grow|(ver)?gro(ss|ß)er*|powieksz*|zwieksz*|wieksz*',
    'decrease': 'smaller|shrink|reduce|zoom out|(ver)?kleiner*|pomniejsz*|zmniejsz*|mniejsz*',
    'unfold': 'expand|aufklapp*|ausklapp*|rozwin*',
    'fold': 'collapse|einklapp*|zuklapp*|falte*|zwin*',
    'format': 'prettify|beautify|tidy( up)?|reformat|formatier*|s?formatuj*|formatow*',
    'find': 'search*|look for|durchsuch*|such(e|en|t)?|finde*|wyszuk*|szuka*|znajdz*',
    'delete': 'remove|erase|losch*|entfern*|usun*|usuw*|skasuj*',
    'new': 'create|another|neue?[nmrs]?|now[aey]|nowego|utworz*',
    'previous': 'prev|vorherig*|vorig*|poprzedni*',
    'next': 'nachst*|nastepn*|kolejn*',
    'all': 'every(thing)?|alle[nms]?|wszystk*|cal[aey]',
    'editor': 'tabs?|registerkarte*|reiter|kart[aey]?|zakladk*|edytor*|editoren',
    'file': 'documents?|datei(en)?|dokument*|plik*',
    'folder': 'director(y|ies)|ordner*|verzeichnis*|katalog*|folder*',
    'problem': 'errors?|warnings?|diagnostics?|problem*|fehler*|bled*|blad',
    'settings': 'preferences?|options|einstellung*|ustawie*|opcje',
    'keyboard shortcuts': 'key ?bindings?|hotkeys?|keymaps?|(keyboard )?shortcuts?|tastenk(urzel|ombination)*|skrot*( klaw*)?',
    'theme': '(dark|light) mode|colou?r scheme|farbschema*|(farb)?design|motyw*',
    'color': 'colours?|farbe*|kolor*',
    'extension': 'plug ?ins?|add ?ons?|marketplace|erweiterung*|rozszerze*|wtycz*',
    'terminal': 'shell|command (line|prompt)|kommandozeile|terminal*',
    'console': 'konsol*',
    'outline': 'structure|gliederung|konspekt*|struktur*',
    'output': 'logs?|ausgabe*|wyjsci*',
    'minimap': 'mini map|minikarte|minimap*',
    'whitespace': 'white space|invisible characters|leerzeichen|leerraum|bial* znak*',
    'font': 'text size|schrift*|czcionk*',
    'line': 'zeile*|lini[aeiy]?|linijk*|wiersz*',
    'save': 'speicher*|zapis*',
    'split': 'teile*|aufteil*|podziel*',
    'undo': 'ruckgangig|cofni*',
    'redo': 'wiederhol*|ponow',
    'rename': 'umbenenn*|benenne*|zmien* nazw*',
    'replace': 'ersetz*|zamien*|zastap*',
    'comment': 'uncomment|(aus)?komment*|(za|od)koment*',
    'copy': 'kopier*|s?kopiuj*',
    'paste': 'einfug*|wklej*',
    'select': 'markier*|auswahl*|zaznacz*',
    'duplicate': 'duplizier*|z?duplik*|powiel*',
    'sort': 'sortier*|(po)?sortuj*',
    'reload': 'neu ?laden|przeladuj*',
    'start': 'launch|starte*|uruchom*',
    'stop': 'stopp*|beende*|zatrzym*',
    'debug': 'debug*',
    'breakpoint': 'haltepunkt*|punkt* przerwania',
    'definition': 'defined|definicj*',
    'reference': 'usages?|verweis*|referenz*|odwolan*',
    'language': 'sprache*|jezyk*',
    'timeline': 'zeitleiste|zeitachse|os* czasu',
    'notification': 'benachrichtigung*|powiadomie*',
    'window': 'fenster*|okn[oa]',
    'panel': 'pane|bereich|panel*',
    'left': 'link(s|e[nrs]?)|lew[aeoy]*',
    'right': 'recht(s|e[nrs]?)|praw[aeoy]*',
    'bottom': 'lower|unten|unter(e[nrs]?)|doln*',
    'other': 'andere*|pozostal*|inne'
};

/** Words that say nothing about which command is meant. */
const FILLER = new Set(`
    a an the this that these those my me i you your it its is are be am do does can could would will should please thanks thank want need
    like let lets just now again for of to in into on at with from and or so as if what whats which where s t d ll m there here some
    make turn switch get give see bring put change current active bit little
    der die das den dem des ein eine einen einem einer bitte ich du mir mich mein meine meinen diese diesen dieser dieses kannst konntest
    mochte will mal und oder im mit zu zum zur von fur was welche welcher welchem ist mach mache blende schalte wieder
    prosze czy mozesz chce mi moj moje ten ta te to tym tego w we na z ze do od jaki jakim ktory ktorym jest sie
`.trim().split(/\s+/));

const CANONICAL = Object.keys(MEANINGS);
const GROUPS = Object.values(MEANINGS).map((forms, index) => `(?<m${index}>${forms.replaceAll('*', '\\S*')})`);
const PHRASES = new RegExp(`(?<!\\S)(?:${GROUPS.join('|')})(?!\\S)`, 'g');

/** The words of a label, an id or a sentence that tell commands apart, each in one form. */
export function termsOf(text: string): string[] {
    const plain = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase().replaceAll('ł', 'l').normalize('NFD').replace(/\p{M}/gu, '');
    const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
    const canonical = words.filter(word => !['please', 'bitte'].includes(word)).join(' ')
        .replace(PHRASES, (...match) => CANONICAL[Object.values(match.at(-1)).findIndex(Boolean)]);
    return [...new Set(canonical.split(' ').filter(word => word && !FILLER.has(word)).map(stem))];
}

function stem(word: string): string {
    return word.length > 3 ? word.replace(/(?<!s)s$/, '').replace(/(?<=.{3})(ing|ed|e)$/, '') : word;
}
