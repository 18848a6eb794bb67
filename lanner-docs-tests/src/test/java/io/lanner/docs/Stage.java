package io.lanner.docs;

import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import io.lanner.Message;
import io.lanner.MessageHandler;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.h2.jdbcx.JdbcDataSource;

/** What the manual's Java fragments take for granted. Each becomes the body of a subclass's {@link #play}. */
public abstract class Stage {
    public record Order(String id, int quantity) {}

    public record Refund(String order) {}

    public record Line(String sku) {}

    public record Address(String town) {}

    protected static final UUID TILLS = new UUID(1, 2);

    protected final Order order = new Order("A-1", 3);
    protected final Address home = new Address("Leeds");
    protected final List<Line> lines = List.of(new Line("pears"));
    protected final String pick = "3 pears";
    protected final String payment = "3.20";
    protected final String offer = "half price";
    protected final String reminder = "pay";
    protected final String account = "account-1";
    protected final String password = "what alice types";
    protected final Duration timeout = Duration.ofSeconds(30);
    protected final MessageHandler handler = (message, tx) -> {};
    protected final JdbcDataSource dataSource = new JdbcDataSource();
    protected final Xid xid = new com.arjuna.ats.jta.xa.XidImple(new com.arjuna.ats.arjuna.common.Uid());

    protected final XAResourceRecoveryHelper databaseRecovery = new XAResourceRecoveryHelper() {
        @Override
        public boolean initialise(String parameters) {
            return true;
        }

        @Override
        public XAResource[] getXAResources() {
            return new XAResource[0];
        }
    };

    protected QueueManager manager;
    protected MessageQueue orders;
    protected MessageQueue picks;
    protected MessageQueue queue;
    protected MessageQueue offers;
    protected MessageQueue reminders;
    protected MessageQueue receipts;
    protected MessageQueue prices;
    protected MessageQueue responses;
    protected XAConnection xaConnection;
    protected Connection connection;
    protected String token;

    protected abstract void play() throws Exception;

    /** Orders wait, picks are taken, and prices are told. */
    void set(QueueManager manager, QueueManager warehouse) throws SQLException {
        this.manager = manager;
        orders = manager.createQueue("orders", QueueOptions.transactional());
        picks = manager.createQueue("picks", QueueOptions.transactional());
        queue = manager.createQueue("queue");
        offers = manager.createQueue("offers");
        reminders = manager.createQueue("reminders");
        receipts = manager.createQueue("receipts");
        prices = manager.createQueue("prices");
        responses = manager.createQueue("responses");
        Stream.of("confirmations", "shipping").forEach(manager::createQueue);
        manager.createQueue("./till", QueueOptions.defaults().withCategory(TILLS));
        Stream.generate(() -> order).limit(3).forEach(orders::send);
        picks.listen(handler);
        prices.listen((request, tx) -> manager.reply(request, "3.20", tx));
        token = warehouse.machines().invite();

        dataSource.setURL("jdbc:h2:mem:" + UUID.randomUUID());
        xaConnection = dataSource.getXAConnection();
        connection = xaConnection.getConnection();
        try (Statement statement = connection.createStatement()) {
            statement.execute("create table orders (quantity int)");
        }
    }

    protected String pick(Order order) {
        return order.quantity() + " for " + order.id();
    }

    protected String priceOf(String item) {
        return item + " costs 3.20";
    }

    protected void record(Message message) {}

    protected void store(Order order) {}

    protected void insert(Connection connection, Order order) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("insert into orders values (" + order.quantity() + ")");
        }
    }
}
