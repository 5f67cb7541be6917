package dev.fixpoint.settings;

import dev.fixpoint.diagnostic.SqlException;

/**
 * Spark's settings that change what a statement means, and of which only one value is implemented.
 * Any other value is refused, since ignoring it would give other rows than Spark does.
 */
final class FixedSettings {
  private static final String PREFIX = "spark.sql.";

  /** Each key, without the prefix, and its implemented value. */
  private static final String VALUES =
      """
      ansi.doubleQuotedIdentifiers=false ansi.enforceReservedKeywords=false
      ansi.relationPrecedence=false charAsVarchar=false chunkBase64String.enabled=true
      columnNameOfCorruptRecord=_corrupt_record cteRecursionLevelLimit=100
      decimalOperations.allowPrecisionLoss=true defaultColumn.useNullsForMissingDefaultValues=true
      function.concatBinaryAsString=false function.eltOutputAsString=false
      functionResolution.sessionOrder=second groupByAliases=true groupByOrdinal=true
      icu.caseMappings.enabled=true json.enableExactStringParsing=true
      json.enablePartialResults=true jsonGenerator.ignoreNullFields=true
      lateralColumnAlias.enableImplicitResolution=true legacy.allowHashOnMapType=false
      legacy.allowNegativeScaleOfDecimal=false legacy.allowNullComparisonResultInArraySort=false
      legacy.allowParameterlessCount=false legacy.allowStarWithSingleTableIdentifierInCount=false
      legacy.allowUdfParameterToShadowParameterlessFunction=false
      legacy.allowZeroIndexInFormatString=false legacy.castComplexTypesToString.enabled=false
      legacy.charVarcharAsString=false legacy.codingErrorAction=false
      legacy.consecutiveStringLiterals.enabled=false
      legacy.createEmptyCollectionUsingStringType=false
      legacy.csv.enableDateTimeParsingFallback=false legacy.ctePrecedencePolicy=CORRECTED
      legacy.decimal.retainFractionDigitsOnTruncate=false legacy.disableMapKeyNormalization=false
      legacy.doLooseUpcast=false legacy.duplicateBetweenInput=false
      legacy.exponentLiteralAsDecimal.enabled=false legacy.fromDayTimeString.enabled=false
      legacy.groupingIdWithAppendedUserGroupBy=false
      legacy.histogramNumericPropagateInputType=true legacy.inlineCTEInCommands=false
      legacy.integerGroupingId=false legacy.interval.enabled=false legacy.javaCharsets=false
      legacy.json.allowEmptyString.enabled=false legacy.json.enableDateTimeParsingFallback=false
      legacy.keepPartitionSpecAsStringLiteral=false legacy.literal.pickMinimumPrecision=true
      legacy.lpadRpadAlwaysReturnString=false legacy.negativeIndexInArrayInsert=false
      legacy.noCharPaddingInPredicate=false legacy.nullInEmptyListBehavior=false
      legacy.nullValueWrittenAsQuotedEmptyStringCsv=false
      legacy.parseNullPartitionSpecAsStringLiteral=false
      legacy.parser.havingWithoutGroupByAsWhere=false legacy.percentileDiscCalculation=false
      legacy.scalarSubqueryCountBugBehavior=false legacy.setopsPrecedence.enabled=false
      legacy.sizeOfNull=true legacy.statisticalAggregate=false
      legacy.storeAnalyzedPlanForView=false legacy.timeParserPolicy=CORRECTED
      legacy.truncateForEmptyRegexSplit=false legacy.typeCoercion.datetimeToString.enabled=false
      legacy.useCurrentConfigsForView=false legacy.viewSchemaBindingMode=true
      legacy.viewSchemaCompensation=true mapKeyDedupPolicy=EXCEPTION orderByOrdinal=true
      parser.escapedStringLiterals=false parser.quotedRegexColumnNames=false path.enabled=false
      preserveCharVarcharTypeInfo=false readSideCharPadding=true
      stableDerivedColumnAlias.enabled=false timestampNanosTypes.enabled=false
      timestampType=TIMESTAMP_LTZ variant.allowDuplicateKeys=false
      """;

  private FixedSettings() {}

  static void requireSupported(String key, String value) {
    for (String entry : VALUES.strip().split("\\s+", -1)) {
      String[] parts = entry.split("=", 2);
      if (key.equals(PREFIX + parts[0]) && !value.strip().equalsIgnoreCase(parts[1])) {
        throw SqlException.unsupported("the setting " + key + "=" + value);
      }
    }
  }
}
