import { nls } from '@theia/core/lib/common/nls';
import { LOCALIZATIONS } from '../i18n/localizations';

export function adoptSystemLanguage(): void {
    const [language] = new Intl.Collator().resolvedOptions().locale.split('-');
    nls.localization = LOCALIZATIONS.find(({ languageId }) => languageId === language);
}
