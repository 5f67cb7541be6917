/** As a module, the example can use only what Fixpoint exports. */
module example.csv {
  requires de.siegmar.fastcsv;
  requires dev.fixpoint.sql;
}
