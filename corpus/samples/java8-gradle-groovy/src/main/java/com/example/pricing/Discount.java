package com.example.pricing;

import java.util.HashMap;
import java.util.Map;

import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import javax.script.SimpleBindings;

/** A price that a formula in JavaScript computes from `cents`. */
public class Discount {
    private final ScriptEngine engine = new ScriptEngineManager().getEngineByName("nashorn");
    private final Catalog catalog;
    private final String formula;

    public Discount(Catalog catalog, String formula) {
        this.catalog = catalog;
        this.formula = formula;
    }

    public int priceOf(String name) throws ScriptException {
        Map<String, Object> variables = new HashMap<String, Object>();
        variables.put("cents", new Integer(catalog.find(name).getCents()));
        Object price = engine.eval(formula, new SimpleBindings(variables));
        if (price instanceof Number) {
            Number number = (Number) price;
            return number.intValue();
        }
        throw new ScriptException("the formula gives no number: " + formula);
    }
}
