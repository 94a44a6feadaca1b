import { FrontendApplicationContribution, StorageService } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { EditorCheckpoints } from '../project/editor-checkpoints';
import { EngineState } from '../setup/engine-state';
import { PendingChanges } from './pending-changes';
import type { HunkPlaces } from './pending-hunks';

const STORAGE_KEY = 'zid.review.pending';

interface StoredReview {
    turnId: string;
    path: string;
    /** Absent if the hunks were never worked out. */
    places?: HunkPlaces;
}

/** Carries the undecided changes over a reload. Their texts come from the checkpoints, so the window stores none. */
@injectable()
export class ReviewMemory implements FrontendApplicationContribution {
    @inject(PendingChanges) protected readonly pending!: PendingChanges;
    @inject(EditorCheckpoints) protected readonly checkpoints!: EditorCheckpoints;
    @inject(StorageService) protected readonly storage!: StorageService;
    @inject(EngineState) protected readonly engine!: EngineState;

    onStart(): void {
        if (!this.engine.aiOff) {
            void this.restore().finally(() => {
                this.pending.onDidChange(() => this.store());
                this.store();
            });
        }
    }

    protected store(): void {
        const stored = this.pending.list().map(({ turnId, change, text }): StoredReview => ({ turnId, path: change.path, places: text?.places }));
        void this.storage.setData(STORAGE_KEY, stored.length > 0 ? stored : undefined);
    }

    protected async restore(): Promise<void> {
        const stored = await this.storage.getData<StoredReview[]>(STORAGE_KEY, []);
        const byPath = new Map(stored.map(each => [each.path, each]));
        for (const turnId of new Set(stored.map(each => each.turnId))) {
            for (const change of await this.checkpoints.changes(turnId)) {
                const found = byPath.get(change.path);
                const review = found?.turnId === turnId && !this.pending.at(change.path) && this.pending.start(turnId, change);
                if (review && found.places) {
                    await this.pending.load(review);
                    review.text?.keepAllBut(found.places);
                }
            }
            this.pending.changed(turnId);
        }
    }
}
