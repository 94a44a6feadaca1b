import { bindViewContribution, FrontendApplicationContribution, WidgetFactory } from '@theia/core/lib/browser';
import { ContainerModule } from '@theia/core/shared/inversify';
import '../../../style/timeline.css';
import { AgentTimelineContribution } from './timeline-contribution';
import { AgentTimelineWidget } from './timeline-widget';

export default new ContainerModule(bind => {
    bind(AgentTimelineWidget).toSelf();
    bind(WidgetFactory).toDynamicValue(({ container }) => ({ id: AgentTimelineWidget.ID, createWidget: () => container.get(AgentTimelineWidget) }));
    bindViewContribution(bind, AgentTimelineContribution);
    bind(FrontendApplicationContribution).toService(AgentTimelineContribution);
});
