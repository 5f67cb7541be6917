package dev.fixpoint.testkit.generate;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import org.jspecify.annotations.Nullable;

/** What the maker of an expression draws its operands from. */
public final class ExpressionDraw extends Dice {
  private static final int MAX_DEPTH = 3;

  private final Workshop workshop;
  private final Surroundings surroundings;
  private final Array<Column> columns;
  private final int depth;
  private final @Nullable ExpressionForm parentForm;

  ExpressionDraw(Dice parent, Workshop workshop, Surroundings surroundings, Array<Column> columns) {
    super(parent);
    this.workshop = workshop;
    this.surroundings = surroundings;
    this.columns = columns;
    this.depth = 0;
    this.parentForm = null;
  }

  private ExpressionDraw(
      ExpressionDraw parent, Surroundings surroundings, int depth, @Nullable ExpressionForm form) {
    super(parent);
    this.workshop = parent.workshop;
    this.surroundings = surroundings;
    this.columns = parent.columns;
    this.depth = depth;
    this.parentForm = form;
  }

  /** An expression of any type. */
  public Expression any() {
    return of(anyType());
  }

  /** A condition; seldom a bare column or constant. */
  public Expression predicate() {
    return depth < MAX_DEPTH && percent(93) ? compound(DataTypes.BOOLEAN) : leaf(DataTypes.BOOLEAN);
  }

  /** An expression of a type. */
  public Expression of(DataType type) {
    boolean isLeaf = depth >= MAX_DEPTH || percent(depth == 0 ? 20 : 45 + 12 * depth);
    return isLeaf ? leaf(type) : compound(type);
  }

  /** A constant of a type, which may be NULL. */
  public Expression literal(DataType type) {
    return literal(type, 15);
  }

  Expression literal(DataType type, int edgePercent) {
    if (percent(7)) {
      return Literal.nullOf(type);
    }
    Option<Domain> domain = vocabulary().domainOf(type);
    if (domain.isDefined()) {
      return new Literal(
          domain.get().value(forConstant(), hasVariedConstants() ? 55 : edgePercent), type);
    }
    return type.isNumeric()
        ? new Literal(Casts.tryCast(literal(Domain.MONEY), type).constantValue(), type)
        : Literal.nullOf(type);
  }

  /** One operation on columns and constants. */
  Expression simpleOperation() {
    return new ExpressionDraw(this, surroundings, MAX_DEPTH - 1, null).compound(anyType());
  }

  /** What rows are grouped, sorted or aggregated by: mostly a column. */
  Expression key() {
    if (percent(3)) {
      return ValueForms.chance(this);
    }
    return !columns.isEmpty() && percent(depth == 0 ? 78 : 55) ? pick(columns) : any();
  }

  /** Mostly a column of the type, of this query or an enclosing one; else a constant. */
  Expression leaf(DataType type) {
    Array<Column> outer = ofType(surroundings.outer(), type);
    if (!outer.isEmpty() && percent(20)) {
      return pick(outer);
    }
    return percent(85) ? ownLeaf(type) : literal(type);
  }

  /** A column of this query with the type, or one cast to it, or else a constant. */
  Expression ownLeaf(DataType type) {
    Array<Column> exact = ofType(columns, type);
    if (!exact.isEmpty()) {
      return pick(exact);
    }
    Array<Column> castable = columns.filter(column -> ValueForms.isUsualCast(column.type(), type));
    return castable.isEmpty() || percent(25) ? literal(type) : Casts.cast(pick(castable), type);
  }

  /** A second operand beside the first: often a constant, or the first again. */
  Expression partnerOf(Expression first) {
    int kind = below(100);
    if (kind < (first.isDeterministic() ? 12 : 40) && canRepeat(first)) {
      return Renumbering.copy(first, workshop.ids());
    }
    return kind < 62 ? literal(first.type()) : of(first.type());
  }

  /** Mostly the type of a visible column. */
  DataType anyType() {
    return !columns.isEmpty() && percent(78)
        ? pick(columns).type()
        : weighted(vocabulary().domains(), Domain::weight).type();
  }

  Vocabulary vocabulary() {
    return workshop.vocabulary();
  }

  boolean allowsChance() {
    return surroundings.allowsChance();
  }

  boolean allowsSubquery() {
    return surroundings.allowsSubquery();
  }

  ExpressionDraw withoutSubqueries() {
    return new ExpressionDraw(this, surroundings.sealed(), depth, parentForm);
  }

  PlanDraw subquery() {
    Array<Column> visible = percent(75) ? columns.appendAll(surroundings.outer()) : Array.empty();
    return new PlanDraw(this, workshop, surroundings.inSubquery(visible), oneOf(0, 0, 0, 1, 1, 2));
  }

  boolean canRepeat(Expression expression) {
    return !expression.contains(Trait.CTE_REF)
        && (expression.isDeterministic() || allowsChance())
        && (!expression.contains(Trait.SUBQUERY) || allowsSubquery());
  }

  private Expression compound(DataType type) {
    if (percent(14)) {
      Array<Expression> earlier = earlier(type);
      if (!earlier.isEmpty()) {
        return Renumbering.copy(pick(earlier), workshop.ids());
      }
    }
    ExpressionForm form =
        parentForm != null && parentForm.gives().test(type) && percent(20)
            ? parentForm
            : formFor(type);
    Expression made =
        Casts.implicit(
            form.make().apply(new ExpressionDraw(this, surroundings, depth + 1, form), type), type);
    workshop.made().add(made);
    return made;
  }

  private ExpressionForm formFor(DataType type) {
    return workshop.choose(
        this, vocabulary().expressions(), form -> form.gives().test(type) ? form.weight() : 0);
  }

  private Array<Expression> earlier(DataType type) {
    ColumnSet visible = ColumnSet.of(columns.appendAll(surroundings.outer()));
    return Array.ofAll(workshop.made())
        .filter(
            old ->
                old.type().equals(type) && old.references().isSubsetOf(visible) && canRepeat(old));
  }

  private static Array<Column> ofType(Array<Column> candidates, DataType type) {
    return candidates.filter(column -> column.type().equals(type));
  }
}
