package dev.fixpoint.settings;

import dev.fixpoint.diagnostic.SqlException;

/**
 * Spark's settings that change what a statement means, and of which only one value is implemented.
 * Any other value is refused, since ignoring it would give other rows than Spark does. A key that
 * only lets Spark accept more, like {@code legacy.allowHashOnMapType}, is not listed: the statement
 * that needs it fails.
 */
final class FixedSettings {
  private static final String PREFIX = "spark.sql.";

  /** Each key, without the prefix, and its implemented value. */
  private static final String VALUES =
      """
      ansi.enforceReservedKeywords=false ansi.relationPrecedence=false binaryOutputStyle=
      charAsVarchar=false chunkBase64String.enabled=true columnNameOfCorruptRecord=_corrupt_record
      cteRecursionLevelLimit=100 defaultColumn.enabled=true
      defaultColumn.useNullsForMissingDefaultValues=true function.concatBinaryAsString=false
      function.eltOutputAsString=false functionResolution.sessionOrder=second groupByAliases=true
      icu.caseMappings.enabled=true json.enableExactStringParsing=true
      json.enablePartialResults=true lateralColumnAlias.enableImplicitResolution=true
      legacy.allowNegativeScaleOfDecimal=false
      legacy.allowUdfParameterToShadowParameterlessFunction=false
      legacy.castComplexTypesToString.enabled=false legacy.codingErrorAction=false
      legacy.consecutiveStringLiterals.enabled=false
      legacy.createEmptyCollectionUsingStringType=false
      legacy.csv.enableDateTimeParsingFallback=false
      legacy.decimal.retainFractionDigitsOnTruncate=false legacy.disableMapKeyNormalization=false
      legacy.duplicateBetweenInput=false legacy.exponentLiteralAsDecimal.enabled=false
      legacy.fromDayTimeString.enabled=false legacy.groupingIdWithAppendedUserGroupBy=false
      legacy.histogramNumericPropagateInputType=true legacy.identifierClause=false
      legacy.inlineCTEInCommands=false legacy.integerGroupingId=false legacy.interval.enabled=false
      legacy.json.allowEmptyString.enabled=false legacy.json.enableDateTimeParsingFallback=false
      legacy.keepPartitionSpecAsStringLiteral=false legacy.literal.pickMinimumPrecision=true
      legacy.lpadRpadAlwaysReturnString=false legacy.negativeIndexInArrayInsert=false
      legacy.noCharPaddingInPredicate=false legacy.nullInEmptyListBehavior=false
      legacy.nullValueWrittenAsQuotedEmptyStringCsv=false
      legacy.parameterSubstitution.constantsOnly=false
      legacy.parseNullPartitionSpecAsStringLiteral=false
      legacy.parser.havingWithoutGroupByAsWhere=false legacy.percentileDiscCalculation=false
      legacy.raiseErrorWithoutErrorClass=false legacy.scalarSubqueryCountBugBehavior=false
      legacy.setopsPrecedence.enabled=false legacy.statisticalAggregate=false
      legacy.storeAnalyzedPlanForView=false legacy.truncateForEmptyRegexSplit=false
      legacy.typeCoercion.datetimeToString.enabled=false legacy.useCurrentConfigsForView=false
      legacy.viewSchemaBindingMode=true legacy.viewSchemaCompensation=true
      parser.singleCharacterPipeOperator.enabled=true path.enabled=false
      preserveCharVarcharTypeInfo=false readSideCharPadding=true
      session.collation.default=UTF8_BINARY stableDerivedColumnAlias.enabled=false
      subqueryAlias.alwaysPropagateMetadataColumns=false timeType.enabled=true
      timestampNanosTypes.enabled=false variant.allowDuplicateKeys=false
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
