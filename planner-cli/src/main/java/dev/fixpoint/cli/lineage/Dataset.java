package dev.fixpoint.cli.lineage;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.InsertIntoDirectory;
import dev.fixpoint.write.Write;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that a script reads or writes.
 *
 * @param namespace a table's or view's catalog; the scheme and authority of a directory's URI
 * @param localName the rest of the name
 */
record Dataset(Kind kind, String name, String namespace, String localName) {
  enum Kind {
    TABLE,
    VIEW,
    DIRECTORY
  }

  private static final Pattern AUTHORITY = Pattern.compile("[A-Za-z][\\w+.-]*+://[^/]++");

  static Dataset table(TableName name) {
    return named(Kind.TABLE, name);
  }

  static Dataset writtenBy(Write write) {
    if (write instanceof InsertIntoDirectory insert) {
      String path = insert.directory().path();
      Matcher authority = AUTHORITY.matcher(path);
      return authority.lookingAt()
          ? new Dataset(Kind.DIRECTORY, path, authority.group(), path.substring(authority.end()))
          : new Dataset(Kind.DIRECTORY, path, "file", path);
    }
    return named(write instanceof CreateView ? Kind.VIEW : Kind.TABLE, write.targetName().get());
  }

  private static Dataset named(Kind kind, TableName name) {
    return new Dataset(kind, name.toString(), name.catalog(), name.schema() + "." + name.name());
  }
}
