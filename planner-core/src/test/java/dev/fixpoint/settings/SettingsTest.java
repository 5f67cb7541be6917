package dev.fixpoint.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.diagnostic.SqlException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void keepsKeysThatChangeNoMeaning() {
    Settings settings =
        Settings.DEFAULT.with("spark.sql.shuffle.partitions", "8").with("who", "Ann");
    assertThat(settings.get("who")).containsExactly("Ann");
    assertThat(settings.entries()).containsOnlyKeys("spark.sql.shuffle.partitions", "who");
    assertThat(settings.reset("who", Settings.DEFAULT).get("who")).isEmpty();
  }

  @Test
  void settingsThatMeanTheSameAreEqual() {
    Settings sensitive = Settings.DEFAULT.with(Settings.CASE_SENSITIVE, " TRUE ");
    assertThat(sensitive).isEqualTo(Settings.DEFAULT.withCaseSensitive(true));
    assertThat(sensitive.withCaseSensitive(false)).isEqualTo(Settings.DEFAULT);
    assertThat(Settings.DEFAULT.reset(Settings.CASE_SENSITIVE, sensitive)).isEqualTo(sensitive);
  }

  @ParameterizedTest
  @CsvSource({
    "spark.sql.ansi.enabled, maybe, INVALID_CONF_VALUE",
    "spark.sql.session.timeZone, Mars/Olympus, INVALID_CONF_VALUE",
    "spark.sql.storeAssignmentPolicy, loose, INVALID_CONF_VALUE",
    "spark.sql.legacy.timeParserPolicy, OLD, INVALID_CONF_VALUE",
    "spark.sql.groupByAliases, false, UNSUPPORTED_FEATURE"
  })
  void refusesWhatItCannotHonour(String key, String value, String errorClass) {
    assertThatThrownBy(() -> Settings.DEFAULT.with(key, value))
        .isInstanceOfSatisfying(
            SqlException.class, e -> assertThat(e.errorClass()).isEqualTo(errorClass));
  }

  @Test
  void acceptsTheImplementedValueOfAFixedSetting() {
    assertThat(Settings.DEFAULT.with("spark.sql.groupByAliases", "TRUE").entries()).hasSize(1);
  }
}
