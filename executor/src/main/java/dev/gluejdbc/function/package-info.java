/**
 * Functions, operators and casts, and the rules that choose among them.
 *
 * <p>A family, such as the string functions, declares each of its functions once in {@link
 * dev.gluejdbc.function.Declarations}: names, description, example and overloads. {@link
 * dev.gluejdbc.function.FunctionRegistry} picks the overload whose implicit casts cost least, as DuckDB does, and gives it
 * a {@link dev.gluejdbc.function.CallSite} from which to build the expression. Arguments that are constant are literals by
 * then, so an overload can pick its result type, its loop and its traits by their values.
 */
package dev.gluejdbc.function;
