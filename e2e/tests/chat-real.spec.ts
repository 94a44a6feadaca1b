import { expect, test } from '@playwright/test';
import { realComponents } from '../../zid-extension/test/real-components';
import { useIde } from '../fixtures/ide';
import { ChatPage } from '../pages/chat';

const ide = useIde({
    scripted: false,
    settings: { 'zid.agent.guide': 'off' },
    async prepare({ options }) {
        const { server, model } = await realComponents();
        options.env = { LLAMA_SERVER_PATH: server, LLAMA_MODEL_PATH: model };
    }
});

test('a real model in a real llama-server streams an answer, stops, and answers again', async () => {
    const chat = new ChatPage(ide);
    await chat.waitForEngine();
    for (const question of ['What is the capital of France?', 'And of Italy?']) {
        await chat.send(question);
        await expect(chat.part('answer').first()).toContainText(/\w/);
        // So small a model may ramble or may be done already.
        await ide.page.keyboard.press('Escape');
        expect(['answered', 'cancelled']).toContain(await chat.waitForEnd());
        expect(await chat.answer()).toMatch(/\w/);
    }
});
