package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.sql.command.Inquiry;
import dev.fixpoint.sql.command.Inquiry.Listed;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.sql.session.Databases.Database;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Answers SHOW TABLES and its kin, and what is asked about a database or a function. */
final class Listings {
  private final SessionCatalog catalog;
  private final Databases databases;

  Listings(SessionCatalog catalog) {
    this.catalog = catalog;
    this.databases = catalog.databases();
  }

  Answers list(Inquiry.Listing listing, QueryContext context) {
    Predicate<String> isWanted =
        name -> listing.pattern().forAll(pattern -> matches(pattern, name));
    return switch (listing.listed()) {
      case CATALOGS ->
          column("catalog", catalog.directory().all().map(Catalog::name).filter(isWanted));
      case DATABASES -> column("namespace", schemasIn(listing.namespace()).filter(isWanted));
      case TABLES, TABLES_EXTENDED, VIEWS -> entries(listing, isWanted, context);
      case FUNCTIONS, USER_FUNCTIONS, SYSTEM_FUNCTIONS ->
          column("function", functions(listing).filter(name -> isWanted.test(unqualified(name))));
    };
  }

  Answers current() {
    return new Answers("catalog", "namespace")
        .row(databases.currentCatalog(), databases.currentSchema());
  }

  Answers describe(Inquiry.OfNamespace inquiry) {
    Database database = databases.require(inquiry.namespace());
    Map<String, String> properties = new TreeMap<>(databases.propertiesOf(database));
    Answers answer =
        new Answers("info_name", "info_value")
            .row("Catalog Name", database.catalog())
            .row("Namespace Name", database.schema());
    Option.of(properties.remove("comment")).forEach(text -> answer.row("Comment", text));
    Option.of(properties.remove("location")).forEach(path -> answer.row("Location", path));
    if (inquiry.extended()) {
      Array<String> pairs =
          Array.ofAll(properties.entrySet())
              .map(
                  each ->
                      "("
                          + each.getKey()
                          + ","
                          + Answers.redacted(each.getKey(), each.getValue())
                          + ")");
      answer.row("Properties", pairs.isEmpty() ? "" : pairs.mkString("(", ", ", ")"));
    }
    return answer;
  }

  Answers describe(Inquiry.OfFunction inquiry) {
    Name name = inquiry.function();
    Option<Name> namespace =
        Option.when(name.parts().size() > 1, () -> new Name(name.parts().init(), name.span()));
    Array<String> known =
        functions(new Inquiry.Listing(Listed.FUNCTIONS, namespace, Option.none()));
    if (!known.exists(each -> unqualified(each).equalsIgnoreCase(name.last()))) {
      throw new SqlException(
          new Diagnostic("UNRESOLVED_ROUTINE", "there is no function `" + name + "`", name.span())
              .withSuggestions(Misspellings.closest(name.last(), known)));
    }
    return new Answers("function_desc").row("Function: " + name);
  }

  private static String unqualified(String function) {
    return function.substring(function.lastIndexOf('.') + 1);
  }

  private static Answers column(String heading, Array<String> values) {
    Answers answer = new Answers(heading);
    values.filter(value -> !value.isEmpty()).distinct().sorted().forEach(answer::row);
    return answer;
  }

  /** The databases of a catalog, or those directly within another. */
  private Array<String> schemasIn(Option<Name> parent) {
    Option<String> named = parent.flatMap(name -> databases.catalogNamed(name.toString()));
    Database database =
        parent.isEmpty() || named.isDefined()
            ? new Database(named.getOrElse(databases.currentCatalog()), "")
            : databases.require(parent.get());
    String prefix = database.schema().isEmpty() ? "" : NameIndex.fold(database.schema()) + ".";
    return catalog
        .directory()
        .schemasOf(database.catalog())
        .filter(schema -> NameIndex.fold(schema).startsWith(prefix))
        .map(schema -> schema.substring(0, (schema + ".").indexOf('.', prefix.length())));
  }

  private Database databaseOf(Option<Name> namespace) {
    if (namespace.exists(
        name -> name.toString().equalsIgnoreCase(SessionCatalog.GLOBAL_TEMPORARY_SCHEMA))) {
      return new Database("", SessionCatalog.GLOBAL_TEMPORARY_SCHEMA);
    }
    return namespace.map(databases::require).getOrElse(databases.current());
  }

  private Answers entries(
      Inquiry.Listing listing, Predicate<String> isWanted, QueryContext context) {
    Database database = databaseOf(listing.namespace());
    boolean onlyViews = listing.listed() == Listed.VIEWS;
    boolean isExtended = listing.listed() == Listed.TABLES_EXTENDED;
    Array<StructField> fields =
        Array.of(
            new StructField("namespace", DataTypes.STRING),
            new StructField(onlyViews ? "viewName" : "tableName", DataTypes.STRING),
            new StructField("isTemporary", DataTypes.BOOLEAN));
    Answers answer =
        new Answers(
            isExtended ? fields.append(new StructField("information", DataTypes.STRING)) : fields);
    for (CatalogEntry entry :
        catalog
            .entriesOf(database.catalog(), database.schema())
            .appendAll(catalog.entriesOf("", ""))) {
      TableName name = entry.name();
      boolean isTemporary = Entries.isTemporary(name);
      if (isWanted.test(name.name())
          && (!onlyViews || isTemporary || entry instanceof View)
          && catalog.access().mayReveal(name, context.user())) {
        String information =
            Descriptions.detailsOf(entry)
                .map(detail -> detail.getKey() + ": " + detail.getValue() + "\n")
                .mkString();
        answer.row(name.schema(), name.name(), isTemporary, information);
      }
    }
    return answer;
  }

  private Array<String> functions(Inquiry.Listing listing) {
    Array<String> builtin = Builtins.table().names();
    Array<String> own =
        Array.of(new Database("", ""), databaseOf(listing.namespace()))
            .flatMap(
                each ->
                    catalog
                        .directory()
                        .own(each.catalog())
                        .toArray()
                        .flatMap(home -> home.functions(each.schema())))
            .map(function -> function.name().toString())
            .appendAll(catalog.settings().functions().names().removeAll(builtin));
    return switch (listing.listed()) {
      case USER_FUNCTIONS -> own;
      case SYSTEM_FUNCTIONS -> builtin;
      default -> builtin.appendAll(own);
    };
  }

  /** A pattern is alternatives with {@code |} between them, in which {@code *} is any text. */
  private static boolean matches(String pattern, String name) {
    String text = NameIndex.fold(name);
    return Array.of(NameIndex.fold(pattern.strip()).split("\\|", -1))
        .exists(choice -> fits(choice.replace(".*", "*").split("\\*", -1), text));
  }

  private static boolean fits(String[] pieces, String text) {
    if (pieces.length == 1 || !text.startsWith(pieces[0])) {
      return pieces.length == 1 && text.equals(pieces[0]);
    }
    int position = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      int found = text.indexOf(pieces[i], position);
      if (found < 0) {
        return false;
      }
      position = found + pieces[i].length();
    }
    return text.substring(position).endsWith(pieces[pieces.length - 1]);
  }
}
