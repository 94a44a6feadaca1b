import type { Localization } from '@theia/core/lib/common/i18n/localization';
import chatDe from './chat.de.json';
import chatPl from './chat.pl.json';
import editorDe from './editor.de.json';
import editorPl from './editor.pl.json';
import editsDe from './edits.de.json';
import editsPl from './edits.pl.json';
import engineDe from './engine.de.json';
import enginePl from './engine.pl.json';
import headlessDe from './headless.de.json';
import headlessPl from './headless.pl.json';
import timelineDe from './timeline.de.json';
import timelinePl from './timeline.pl.json';

/**
 * The files are imported rather than read, so that they end up in the bundled backend.
 * Theia offers a language only if something calls itself its language pack.
 */
export const LOCALIZATIONS: Localization[] = [
    {
        languageId: 'de', languageName: 'German', localizedLanguageName: 'Deutsch', languagePack: true,
        translations: {
            ...chatDe, ...editorDe, ...editsDe, ...engineDe, ...headlessDe, ...timelineDe
        }
    },
    {
        languageId: 'pl', languageName: 'Polish', localizedLanguageName: 'Polski', languagePack: true,
        translations: {
            ...chatPl, ...editorPl, ...editsPl, ...enginePl, ...headlessPl, ...timelinePl
        }
    }
];
