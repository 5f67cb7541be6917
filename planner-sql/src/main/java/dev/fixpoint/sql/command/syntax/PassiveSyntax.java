package dev.fixpoint.sql.command.syntax;

import io.vavr.collection.Array;

/**
 * The syntax of the commands that change nothing that a session keeps, from Spark's, Hive's,
 * Delta's and Iceberg's SQL. See {@link SyntaxPattern} and {@link MentionReader} for the notation.
 */
final class PassiveSyntax {
  /** A command: its kind, its first words, and the rest. */
  record Entry(String kind, String start, String rest) {}

  private static final String TARGET = "{string | table}";
  private static final String DATABASE = NamespaceReader.DATABASE;
  private static final String RESOURCE = "JAR|JARS|FILE|FILES|ARCHIVE|ARCHIVES";
  private static final String AS_OF =
      "[TO] [FOR] {VERSION|SYSTEM_VERSION|TIMESTAMP|SYSTEM_TIME} AS OF expression";

  /** Whatever can be owned. The kinds that a session does not keep have any name. */
  private static final String SECURABLE =
      "{"
          + DATABASE
          + " namespace | ANY FILE | ANONYMOUS FUNCTION | METASTORE"
          + " | {CATALOG|FUNCTION|PROCEDURE|VOLUME|SHARE|CONNECTION|SERVER | EXTERNAL LOCATION | STORAGE CREDENTIAL} name"
          + " | URI string | [TABLE|VIEW | MATERIALIZED VIEW] relation}";

  /** Privileges are any words up to ON; a role is granted with no ON. */
  private static final String PRIVILEGES =
      "{privilege ... [( word ,... )]} ,... [ON " + SECURABLE + "]";

  private static final String PRINCIPALS = "{USER|GROUP|ROLE name | name | string} ,...";
  private static final String TAGS = "SET|UNSET TAGS properties";
  private static final String OWNER_AND_TAGS =
      "[SET] OWNER [TO] {USER|GROUP|ROLE name | name} | ENABLE|DISABLE|INHERIT PREDICTIVE OPTIMIZATION | "
          + TAGS;

  static final Array<Entry> COMMANDS =
      Array.of(
          new Entry(
              "analyze tables",
              "ANALYZE TABLES",
              "[FROM|IN namespace] COMPUTE STATISTICS [NOSCAN]"),
          new Entry(
              "repair table",
              "MSCK [REPAIR] TABLE | REPAIR TABLE",
              "table [ADD|DROP|SYNC PARTITIONS | SYNC METADATA]"),
          new Entry(
              "refresh table",
              "REFRESH {TABLE | STREAMING TABLE | MATERIALIZED VIEW}",
              "relation [FULL] [SYNC|ASYNC]"),
          new Entry("refresh", "REFRESH", "anything"),
          new Entry("uncache table", "UNCACHE TABLE", "{IF EXISTS name | relation}"),
          new Entry("clear cache", "CLEAR CACHE", ""),
          new Entry("cache", "CACHE SELECT", "{* | column ,...} FROM relation [WHERE condition]"),
          new Entry(
              "load data",
              "LOAD DATA",
              "[LOCAL] INPATH string [OVERWRITE onlyNewRows] INTO TABLE table newRows [partition] [INPUTFORMAT string SERDE string]"),
          new Entry(
              "copy into",
              "COPY INTO",
              "table newRows [BY POSITION | ( column ,... )] FROM anything"),
          new Entry(
              "export table",
              "EXPORT TABLE",
              "table [partition] TO string [FOR [METADATA] REPLICATION ( string )]"),
          new Entry("add resource", "ADD " + RESOURCE, "anything"),
          new Entry("list resources", "LIST", "{" + RESOURCE + " [anything] | string}"),
          new Entry("delete resource", "DELETE " + RESOURCE, "[anything]"),
          new Entry("reload", "RELOAD", "[FUNCTION|FUNCTIONS]"),
          new Entry(
              "grant",
              "GRANT|DENY",
              PRIVILEGES + " TO " + PRINCIPALS + " [WITH GRANT|ADMIN OPTION]"),
          new Entry(
              "revoke", "REVOKE", "[GRANT|ADMIN OPTION FOR] " + PRIVILEGES + " FROM " + PRINCIPALS),
          new Entry("role", "CREATE|DROP|SET ROLE", "[IF [NOT] EXISTS] name"),
          new Entry(
              "lock",
              "LOCK|UNLOCK",
              "{TABLE table [partition] | " + DATABASE + " namespace} [SHARED|EXCLUSIVE]"),
          new Entry(
              "index",
              "CREATE [BLOOMFILTER] INDEX",
              "[IF NOT EXISTS] {ON | name ON} [TABLE] table [anything]"),
          new Entry(
              "index",
              "DROP [BLOOMFILTER] INDEX",
              "[IF EXISTS] {ON | name ON} [TABLE] table [anything]"),
          new Entry("index", "ALTER INDEX", "name ON table [partition] REBUILD"),
          new Entry("widget", "REMOVE WIDGET", "name"),
          new Entry(
              "volume",
              "CREATE [EXTERNAL] VOLUME",
              "[IF NOT EXISTS] name [LOCATION string] [COMMENT string]"),
          new Entry("volume", "DROP VOLUME", "[IF EXISTS] name"),
          new Entry(
              "optimize",
              "OPTIMIZE",
              TARGET + " [FULL] [WHERE condition] [ZORDER BY {( column ,... ) | column ,...}]"),
          new Entry(
              "vacuum",
              "VACUUM",
              TARGET
                  + " [{LITE|FULL | RETAIN number HOURS | DRY RUN | USING INVENTORY {name | anything}} ...]"),
          new Entry("restore", "RESTORE", "[TABLE] table newRows " + AS_OF),
          new Entry("generate manifest", "GENERATE", "word FOR TABLE table"),
          new Entry(
              "reorganize table",
              "REORG [TABLE]",
              "table [WHERE condition] APPLY ( {PURGE | CHECKPOINT | UPGRADE UNIFORM properties} )"),
          new Entry("repair table", "FSCK REPAIR TABLE", "table [DRY RUN]"),
          new Entry("describe history", "DESC|DESCRIBE HISTORY more", TARGET + " [LIMIT number]"),
          new Entry("describe detail", "DESC|DESCRIBE DETAIL more", TARGET),
          new Entry("describe", "DESC|DESCRIBE CATALOG|PROCEDURE|VOLUME more", "[EXTENDED] name"),
          new Entry("call", "CALL", "name {( ) | ( {[word =>] expression} ,... )}"),
          new Entry(
              "show",
              "SHOW GRANT|GRANTS",
              "[ON "
                  + SECURABLE
                  + " | {USER|GROUP|ROLE name | name} [ON {ALL | "
                  + SECURABLE
                  + "}]]"),
          new Entry("show", "SHOW [FORMATTED] INDEX|INDEXES", "ON table [FROM|IN name]"),
          new Entry(
              "show",
              "SHOW {ROLES|ROLE|PRINCIPALS|USERS|GROUPS|LOCKS|COMPACTIONS|TRANSACTIONS|CONF|PROCEDURES|COLLATIONS|VOLUMES | CURRENT ROLES}",
              "[anything]"));

  /** What ALTER does alike to tables, views and databases. */
  static final SyntaxPattern GOVERNANCE = new SyntaxPattern(OWNER_AND_TAGS);

  /** What may follow ALTER TABLE and its name. */
  static final SyntaxPattern TABLE_ACTIONS =
      new SyntaxPattern(
          String.join(
              " | ",
              OWNER_AND_TAGS,
              "RECOVER PARTITIONS",
              "[partition] SET LOCATION string newRows onlyNewRows",
              "[partition] SET {SERDE string [WITH SERDEPROPERTIES properties] | SERDEPROPERTIES properties}",
              "[partition] UNSET SERDEPROPERTIES [IF EXISTS] properties",
              "[partition] SET FILEFORMAT {INPUTFORMAT string OUTPUTFORMAT string [SERDE string] | word}",
              "[partition] {CONCATENATE | COMPACT string [anything] | UPDATE {STATISTICS anything | COLUMNS [CASCADE|RESTRICT]}}",
              "[partition] ENABLE|DISABLE {OFFLINE | NO_DROP [CASCADE]}",
              "TOUCH|ARCHIVE|UNARCHIVE [partition]",
              "CLUSTER BY {NONE|AUTO | ( column ,... )}",
              "CLUSTERED BY ( column ,... ) [SORTED BY ( {column [ASC|DESC]} ,... )] INTO number BUCKETS",
              "SKEWED BY ( column ,... ) ON ( expression ,... ) [STORED AS DIRECTORIES]",
              "NOT {CLUSTERED|SORTED|SKEWED | STORED AS DIRECTORIES}",
              "SET SKEWED LOCATION anything",
              "DROP FEATURE {word | string} [TRUNCATE HISTORY]",
              "DROP ROW FILTER",
              "DROP FOREIGN KEY [IF EXISTS] ( column ,... )",
              "ALTER|CHANGE [COLUMN] column {SYNC IDENTITY | DROP MASK | " + TAGS + "}",
              "SET|DROP IDENTIFIER FIELDS column ,...",
              "WRITE {DISTRIBUTED BY PARTITION | UNORDERED | [LOCALLY] ORDERED BY {( sortField ,... ) | sortField ,...}} ...",
              "{CREATE [OR REPLACE] | REPLACE} BRANCH|TAG [IF NOT EXISTS] word [AS OF VERSION number]"
                  + " [RETAIN number word] [WITH SNAPSHOT RETENTION {number word} ...]",
              "DROP BRANCH|TAG [IF EXISTS] word",
              "EXECUTE {EXPIRE_SNAPSHOTS | word newRows} [anything]"));

  private PassiveSyntax() {}
}
