package dev.gluejdbc.jdbc.metadata;

import java.sql.ResultSet;
import java.sql.SQLException;

/** What a lake does not have, such as keys and procedures: empty results with JDBC's columns, at no call to AWS. */
abstract class AbsentObjects extends ProductFacts {
    private static final String FOREIGN_KEYS = """
        PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME
        FKCOLUMN_NAME KEY_SEQ:short UPDATE_RULE:short DELETE_RULE:short FK_NAME PK_NAME DEFERRABILITY:short
        """;
    private static final String ROW_IDENTIFIERS = """
        SCOPE:short COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int
        DECIMAL_DIGITS:short PSEUDO_COLUMN:short
        """;

    @Override
    public final ResultSet getAttributes(String catalog, String schema, String type, String attribute)
            throws SQLException {
        return new Listing("""
            TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int
            DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int
            SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG
            SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short
            """).toResultSet();
    }

    @Override
    public final ResultSet getBestRowIdentifier(
            String catalog, String schema, String table, int scope, boolean nullable) throws SQLException {
        return new Listing(ROW_IDENTIFIERS).toResultSet();
    }

    @Override
    public final ResultSet getVersionColumns(String catalog, String schema, String table) throws SQLException {
        return new Listing(ROW_IDENTIFIERS).toResultSet();
    }

    @Override
    public final ResultSet getClientInfoProperties() throws SQLException {
        return new Listing("NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION").toResultSet();
    }

    @Override
    public final ResultSet getColumnPrivileges(String catalog, String schema, String table, String column)
            throws SQLException {
        return new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE")
                .toResultSet();
    }

    @Override
    public final ResultSet getTablePrivileges(String catalog, String schema, String table) throws SQLException {
        return new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE").toResultSet();
    }

    @Override
    public final ResultSet getPrimaryKeys(String catalog, String schema, String table) throws SQLException {
        return new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:short PK_NAME").toResultSet();
    }

    @Override
    public final ResultSet getImportedKeys(String catalog, String schema, String table) throws SQLException {
        return new Listing(FOREIGN_KEYS).toResultSet();
    }

    @Override
    public final ResultSet getExportedKeys(String catalog, String schema, String table) throws SQLException {
        return new Listing(FOREIGN_KEYS).toResultSet();
    }

    @Override
    public final ResultSet getCrossReference(
            String parentCatalog,
            String parentSchema,
            String parentTable,
            String foreignCatalog,
            String foreignSchema,
            String foreignTable)
            throws SQLException {
        return new Listing(FOREIGN_KEYS).toResultSet();
    }

    @Override
    public final ResultSet getIndexInfo(
            String catalog, String schema, String table, boolean unique, boolean approximate) throws SQLException {
        return new Listing("""
            TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:short
            ORDINAL_POSITION:short COLUMN_NAME ASC_OR_DESC CARDINALITY:long PAGES:long FILTER_CONDITION
            """).toResultSet();
    }

    @Override
    public final ResultSet getProcedures(String catalog, String schema, String procedure) throws SQLException {
        return new Listing("""
            PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS
            PROCEDURE_TYPE:short SPECIFIC_NAME
            """).toResultSet();
    }

    @Override
    public final ResultSet getProcedureColumns(String catalog, String schema, String procedure, String column)
            throws SQLException {
        return new Listing("""
            PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int TYPE_NAME
            PRECISION:int LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS COLUMN_DEF SQL_DATA_TYPE:int
            SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME
            """).toResultSet();
    }

    @Override
    public final ResultSet getSuperTables(String catalog, String schema, String table) throws SQLException {
        return new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME").toResultSet();
    }

    @Override
    public final ResultSet getSuperTypes(String catalog, String schema, String type) throws SQLException {
        return new Listing("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME").toResultSet();
    }

    @Override
    public final ResultSet getUDTs(String catalog, String schema, String type, int[] types) throws SQLException {
        return new Listing("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:short")
                .toResultSet();
    }
}
