// What other Theia products may rely on in a frontend module.
export { Type } from '@sinclair/typebox';
export { type ApprovalFacts, ApprovalPolicy, DefaultApprovalPolicy } from '../common/agent/approval-policy';
export type { ProjectFiles } from '../common/agent/project-files';
export type { FileChange, PreparedCall, Tool, TurnContext } from '../common/tools/tool';
export { ToolError } from '../common/tools/tool-error';
export { ToolContribution } from './project/tool-contribution';
