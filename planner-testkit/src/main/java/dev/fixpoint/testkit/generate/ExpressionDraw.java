package dev.fixpoint.testkit.generate;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import org.jspecify.annotations.Nullable;

/** What the maker of an expression draws its operands from. */
public final class ExpressionDraw extends Dice {
  private static final int MAX_DEPTH = 3;

  private final Workshop workshop;
  private final Surroundings surroundings;
  private final Array<Column> columns;
  private final Array<Column> comparable;
  private final int depth;
  private final @Nullable ExpressionForm parentForm;

  ExpressionDraw(Dice parent, Workshop workshop, Surroundings surroundings, Array<Column> columns) {
    super(parent);
    this.workshop = workshop;
    this.surroundings = surroundings;
    this.columns = columns;
    this.comparable = columns.filter(column -> column.type().isOrderable());
    this.depth = 0;
    this.parentForm = null;
  }

  private ExpressionDraw(
      ExpressionDraw parent, Surroundings surroundings, int depth, @Nullable ExpressionForm form) {
    super(parent);
    this.workshop = parent.workshop;
    this.surroundings = surroundings;
    this.columns = parent.columns;
    this.comparable = parent.comparable;
    this.depth = depth;
    this.parentForm = form;
  }

  /** An expression of any type. */
  public Expression any() {
    return favouriteCall(50)
        .orElse(() -> percent(8) ? deeper().tableCall() : Option.none())
        .getOrElse(() -> ofKind(anyType()));
  }

  /** A condition; seldom a bare column or constant. */
  public Expression predicate() {
    for (Expression call : favouriteCall(35)) {
      return PredicateForms.test(deeper(), call);
    }
    return depth < MAX_DEPTH && percent(93)
        ? Casts.implicit(compound(DataTypes.BOOLEAN), DataTypes.BOOLEAN)
        : leaf(DataTypes.BOOLEAN);
  }

  /** An expression of a type. */
  public Expression of(DataType type) {
    return Casts.implicit(ofKind(type), type);
  }

  /** An expression of a type; for a decimal, of any decimal type, so that no cast hides it. */
  Expression ofKind(DataType type) {
    CallShapes favourites = vocabulary().favourites().calls();
    if (depth < MAX_DEPTH && favourites.gives(type) && percent(depth < 2 ? 45 : 15)) {
      for (Expression call : favourites.call(deeper(), type)) {
        return fitted(call, type);
      }
    }
    if (depth < MAX_DEPTH && vocabulary().favourites().has(Cast.class) && percent(30)) {
      return ValueForms.cast(deeper(), type);
    }
    if (depth < MAX_DEPTH && !percent(depth == 0 ? 20 : 45 + 12 * depth)) {
      return compound(type);
    }
    Array<Column> decimals = type.is(TypeKind.DECIMAL) ? columnsLike(type) : Array.empty();
    return decimals.isEmpty() || percent(25) ? leaf(type) : pick(decimals);
  }

  /** A constant of a type, which may be NULL. */
  public Expression literal(DataType type) {
    return literal(type, 15);
  }

  Expression literal(DataType type, int edgePercent) {
    if (percent(7)) {
      return Literal.nullOf(type);
    }
    return Constants.of(type, hasVariedConstants() ? 55 : edgePercent, vocabulary(), forConstant());
  }

  /** One operation on columns and constants. */
  Expression simpleOperation() {
    ExpressionDraw last = new ExpressionDraw(this, surroundings, MAX_DEPTH - 1, null);
    return last.favouriteCall(60).getOrElse(() -> last.compound(anyType()));
  }

  /** What rows are grouped, sorted or aggregated by: mostly a column. */
  Expression key() {
    if (percent(3)) {
      return ValueForms.chance(this);
    }
    return !comparable.isEmpty() && percent(depth == 0 ? 78 : 55) ? pick(comparable) : any();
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
    return kind < 62 ? constantFor(first) : of(first.type());
  }

  /** Often a value that the expression does take, as 2020 for {@code year(d)}. */
  Expression constantFor(Expression expression) {
    return expression.size() > 1 && percent(40)
        ? Option.<Expression>narrow(Constants.valueOf(expression, vocabulary(), forConstant()))
            .getOrElse(() -> literal(expression.type()))
        : literal(expression.type());
  }

  /** Mostly the type of a visible column. */
  DataType anyType() {
    return !comparable.isEmpty() && percent(78)
        ? pick(comparable).type()
        : weighted(vocabulary().domains(), Domain::weight).type();
  }

  boolean hasColumnLike(DataType type) {
    return !columnsLike(type).isEmpty();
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
    Array<Column> visible =
        percent(75) ? comparable.appendAll(surroundings.outer()) : Array.empty();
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
        fitted(
            form.make().apply(new ExpressionDraw(this, surroundings, depth + 1, form), type), type);
    workshop.made().add(made);
    return made;
  }

  private Option<Expression> favouriteCall(int percent) {
    CallShapes favourites = vocabulary().favourites().calls();
    return depth < MAX_DEPTH
            && !favourites.all().isEmpty()
            && percent(depth == 0 ? percent : percent / 2)
        ? favourites.anyCall(deeper())
        : Option.none();
  }

  private Option<Expression> tableCall() {
    return depth > MAX_DEPTH ? Option.none() : vocabulary().calls().anyCall(this);
  }

  private ExpressionDraw deeper() {
    return new ExpressionDraw(this, surroundings, depth + 1, null);
  }

  private Expression fitted(Expression value, DataType type) {
    if (ShapeFinder.family(value.type()).equals(ShapeFinder.family(type))) {
      return value;
    }
    return Casts.canCast(value.type(), type) ? Casts.implicit(value, type) : leaf(type);
  }

  private Array<Column> columnsLike(DataType type) {
    return columns.filter(
        column -> ShapeFinder.family(column.type()).equals(ShapeFinder.family(type)));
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
