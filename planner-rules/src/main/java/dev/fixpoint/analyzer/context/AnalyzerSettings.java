package dev.fixpoint.analyzer.context;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;

/**
 * What holds for all of an analyzer's queries.
 *
 * @param coercion also holds the session's settings
 */
public record AnalyzerSettings(
    CatalogDirectory catalogs,
    FunctionTable functions,
    Coercion coercion,
    AccessControl accessControl,
    Limits limits,
    SqlReader reader,
    AnalyzerHooks hooks) {
  public AnalyzerSettings withCatalogs(CatalogDirectory others) {
    return new AnalyzerSettings(others, functions, coercion, accessControl, limits, reader, hooks);
  }

  public AnalyzerSettings withAccessControl(AccessControl other) {
    return new AnalyzerSettings(catalogs, functions, coercion, other, limits, reader, hooks);
  }

  public AnalyzerSettings under(Settings session) {
    return session == coercion.settings()
        ? this
        : new AnalyzerSettings(
            catalogs,
            functions,
            coercion.under(session),
            accessControl,
            limits,
            reader.under(session),
            hooks);
  }

  /** Without the engine's rewrites and checks, for an analysis whose plan is thrown away. */
  public AnalyzerSettings onlyResolving() {
    return new AnalyzerSettings(
        catalogs,
        functions,
        coercion,
        accessControl,
        limits,
        reader,
        new AnalyzerHooks(hooks.resolutionRules(), Array.empty(), Array.empty()));
  }

  public boolean caseSensitive() {
    return coercion.isCaseSensitive();
  }

  public boolean sameName(String first, String second) {
    return caseSensitive() ? first.equals(second) : first.equalsIgnoreCase(second);
  }
}
