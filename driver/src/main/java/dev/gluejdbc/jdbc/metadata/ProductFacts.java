package dev.gluejdbc.jdbc.metadata;

import dev.gluejdbc.grammar.EscapeFunctions;
import dev.gluejdbc.jdbc.Product;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;

/** The names, terms and limits that {@link DatabaseMetaData} asks for. A limit of 0 is no limit. */
abstract class ProductFacts extends Capabilities {
    @Override
    public final String getCatalogSeparator() {
        return ".";
    }

    @Override
    public final String getCatalogTerm() {
        return "catalog";
    }

    @Override
    public final int getDatabaseMajorVersion() {
        return Product.majorVersion();
    }

    @Override
    public final int getDatabaseMinorVersion() {
        return Product.minorVersion();
    }

    @Override
    public final String getDatabaseProductName() {
        return Product.NAME;
    }

    @Override
    public final String getDatabaseProductVersion() {
        return Product.VERSION;
    }

    @Override
    public final int getDefaultTransactionIsolation() {
        return Connection.TRANSACTION_NONE;
    }

    @Override
    public final int getDriverMajorVersion() {
        return Product.majorVersion();
    }

    @Override
    public final int getDriverMinorVersion() {
        return Product.minorVersion();
    }

    @Override
    public final String getDriverName() {
        return Product.NAME;
    }

    @Override
    public final String getDriverVersion() {
        return Product.VERSION;
    }

    @Override
    public final String getExtraNameCharacters() {
        return "";
    }

    @Override
    public final String getIdentifierQuoteString() {
        return "\"";
    }

    @Override
    public final int getJDBCMajorVersion() {
        return 4;
    }

    @Override
    public final int getJDBCMinorVersion() {
        return 3;
    }

    @Override
    public final int getMaxBinaryLiteralLength() {
        return 0;
    }

    @Override
    public final int getMaxCatalogNameLength() {
        return 0;
    }

    @Override
    public final int getMaxCharLiteralLength() {
        return 0;
    }

    @Override
    public final int getMaxColumnsInGroupBy() {
        return 0;
    }

    @Override
    public final int getMaxColumnsInIndex() {
        return 0;
    }

    @Override
    public final int getMaxColumnsInOrderBy() {
        return 0;
    }

    @Override
    public final int getMaxColumnsInSelect() {
        return 0;
    }

    @Override
    public final int getMaxColumnsInTable() {
        return 0;
    }

    @Override
    public final int getMaxConnections() {
        return 0;
    }

    @Override
    public final int getMaxCursorNameLength() {
        return 0;
    }

    @Override
    public final int getMaxIndexLength() {
        return 0;
    }

    @Override
    public final int getMaxProcedureNameLength() {
        return 0;
    }

    @Override
    public final int getMaxRowSize() {
        return 0;
    }

    @Override
    public final int getMaxStatementLength() {
        return 0;
    }

    @Override
    public final int getMaxStatements() {
        return 0;
    }

    @Override
    public final int getMaxTablesInSelect() {
        return 0;
    }

    @Override
    public final int getMaxUserNameLength() {
        return 0;
    }

    @Override
    public final String getNumericFunctions() {
        return EscapeFunctions.NUMERIC;
    }

    @Override
    public final String getProcedureTerm() {
        return "procedure";
    }

    @Override
    public final int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public final RowIdLifetime getRowIdLifetime() {
        return RowIdLifetime.ROWID_UNSUPPORTED;
    }

    @Override
    public final int getSQLStateType() {
        return sqlStateSQL;
    }

    @Override
    public final String getSchemaTerm() {
        return "schema";
    }

    @Override
    public final String getSearchStringEscape() {
        return "\\";
    }

    @Override
    public final String getStringFunctions() {
        return EscapeFunctions.STRING;
    }

    @Override
    public final String getSystemFunctions() {
        return EscapeFunctions.SYSTEM;
    }

    @Override
    public final String getTimeDateFunctions() {
        return EscapeFunctions.TIME_AND_DATE;
    }
}
