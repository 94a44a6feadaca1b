import { ConnectionHandler, RpcConnectionHandler } from '@theia/core';
import { ContainerModule } from '@theia/core/shared/inversify';
import { CHAT_ARCHIVE_PATH, ChatArchive } from '../../common/protocol/chat-archive';
import { ChatStore } from './chat-store';

export default new ContainerModule(bind => {
    bind(ChatArchive).toDynamicValue(() => new ChatStore()).inSingletonScope();
    bind(ConnectionHandler)
        .toDynamicValue(({ container }) => new RpcConnectionHandler(CHAT_ARCHIVE_PATH, () => container.get<ChatArchive>(ChatArchive)))
        .inSingletonScope();
});
