package example.csv;

import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;

/**
 * Lets a scan test its rows as it reads them.
 *
 * <pre>Filter(c, Relation)  →  CsvScan(c)</pre>
 *
 * The condition meets the same rows in the same order. It stays in its filter if it depends on more
 * than the row: on chance, a subquery or a column of an outer query.
 */
final class PushFilterIntoScan extends NodeRule<Filter> {
  PushFilterIntoScan() {
    super(Filter.class);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    if (filter.child() instanceof Relation relation
        && filter.condition().isDeterministic()
        && !filter.condition().contains(Trait.SUBQUERY)
        && filter.references().isSubsetOf(relation.outputSet())) {
      return new CsvScan(relation.table(), relation.output(), filter.condition());
    }
    return filter;
  }
}
