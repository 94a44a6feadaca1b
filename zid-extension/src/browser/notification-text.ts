/** A notification is read as Markdown, in which `__init__.py` loses its underscores and a path can be an image or a command link. */
export function asNotificationText(text: string): string {
    return text.replace(/[\\`*_~[\]<&]/g, '\\$&');
}
