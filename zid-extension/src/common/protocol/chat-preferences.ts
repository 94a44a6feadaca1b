import { nls } from '@theia/core/lib/common/nls';
import type { PreferenceSchema } from '@theia/core/lib/common/preferences/preference-schema';
import { PreferenceScope } from '@theia/core/lib/common/preferences/preference-scope';

export const PLAN_PREFERENCE = 'zid.chat.plan';

export const chatPreferenceSchema: PreferenceSchema = {
    properties: {
        [PLAN_PREFERENCE]: {
            type: 'boolean',
            default: false,
            scope: PreferenceScope.User,
            description: nls.localize('zid/chat/planPreference',
                'The model writes down what it needs and its steps before it acts. This takes longer.')
        }
    }
};
