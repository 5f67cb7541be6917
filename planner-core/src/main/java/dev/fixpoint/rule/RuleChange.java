package dev.fixpoint.rule;

import dev.fixpoint.plan.LogicalPlan;

/**
 * One change by one rule, with the whole plan before and after it. The two share every subtree that
 * the rule left alone, so {@code ==} finds the nodes that changed.
 */
public record RuleChange(String batch, String rule, LogicalPlan before, LogicalPlan after) {}
