package io.lanner.jta;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import javax.sql.DataSource;
import javax.sql.XAConnection;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.xa.PGXADataSource;

/** The tests' one table. It has no key, so that work which is done twice shows. */
record Database(String url) {
    static void insert(Connection connection, String body) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO handled (body) VALUES (?)")) {
            insert.setString(1, body);
            insert.executeUpdate();
        }
    }

    void reset() throws SQLException {
        for (String leftByAFailedTest : column("SELECT gid FROM pg_prepared_xacts")) {
            execute("ROLLBACK PREPARED '" + leftByAFailedTest + "'");
        }
        execute("DROP TABLE IF EXISTS handled, lanner_inbox; CREATE TABLE handled (position SERIAL, body TEXT)");
    }

    DataSource source() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(url);
        return source;
    }

    XAConnection connectXa() throws SQLException {
        PGXADataSource source = new PGXADataSource();
        source.setUrl(url);
        return source.getXAConnection();
    }

    List<String> rows() throws SQLException {
        return column("SELECT body FROM handled ORDER BY position");
    }

    /** The global ids, in hex. */
    List<String> inDoubt() throws SQLException {
        return column("SELECT split_part(gid, '_', 2) FROM pg_prepared_xacts").stream()
                .map(id -> HexFormat.of().formatHex(Base64.getDecoder().decode(id)))
                .toList();
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    List<String> column(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }
}
