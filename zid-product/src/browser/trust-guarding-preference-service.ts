import { PreferenceResolveResult, PreferenceScope, PreferenceServiceImpl } from '@theia/core/lib/common';
import { injectable } from '@theia/core/shared/inversify';

/** Theia reads the trust settings from the workspace too, so a folder could declare itself trusted. Here only the user's count. */
@injectable()
export class TrustGuardingPreferenceService extends PreferenceServiceImpl {

    protected override doResolve<T>(name: string, defaultValue?: T, resourceUri?: string): PreferenceResolveResult<T> {
        if (!name.startsWith('security.workspace.trust.')) {
            return super.doResolve(name, defaultValue, resourceUri);
        }
        const chosen = this.doInspectInScope<T>(name, PreferenceScope.User);
        return { value: chosen ?? this.doInspectInScope<T>(name, PreferenceScope.Default) ?? defaultValue };
    }
}
