package dev.fixpoint.builtin.collection;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Zeros;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the entries of a map, and refuses a key that is NULL or, by default, given twice. */
final class MapBuilder {
  private final DataType keyType;
  private final boolean lastWins;
  private final Map<Object, Integer> positions = new HashMap<>();
  private final List<Object> keys = new ArrayList<>();
  private final List<@Nullable Object> values = new ArrayList<>();

  MapBuilder(Arguments call) {
    this.keyType = ((MapType) call.resultType()).keyType();
    this.lastWins = call.settings().has(Switch.LAST_MAP_KEY_WINS);
  }

  /** The settings that a function which builds a map depends on. */
  static Settings variant(CallSite call) {
    return Settings.DEFAULT.keeping(call.settings(), Switch.LAST_MAP_KEY_WINS);
  }

  /** The type of the map that a call builds; DATATYPE_MISMATCH if no map can have such keys. */
  static MapType type(DataType keyType, DataType valueType, CallSite call) {
    if (keyType.contains(TypeKind.MAP) || keyType.contains(TypeKind.VARIANT)) {
      throw call.mismatch("the key of a map cannot hold a map or a variant");
    }
    return new MapType(keyType, valueType);
  }

  void put(@Nullable Object key, @Nullable Object value) {
    if (key == null) {
      throw new SqlException("NULL_MAP_KEY", "the key of a map cannot be NULL");
    }
    Integer earlier = positions.putIfAbsent(keyType.key(key), keys.size());
    if (earlier != null && lastWins) {
      values.set(earlier, value);
      return;
    }
    if (earlier != null) {
      throw new SqlException(
          "DUPLICATED_MAP_KEY", "the key " + Casts.text(key, keyType) + " is in the map twice");
    }
    keys.add(Zeros.unsigned(key));
    values.add(value);
  }

  MapBuilder putAll(List<?> moreKeys, List<?> moreValues) {
    for (int i = 0; i < moreKeys.size(); i++) {
      put(moreKeys.get(i), moreValues.get(i));
    }
    return this;
  }

  MapValue build() {
    return new MapValue(keys, values);
  }
}
