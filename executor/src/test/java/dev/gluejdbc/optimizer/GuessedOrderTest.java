package dev.gluejdbc.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.optimizer.cost.OrderJoins;
import dev.gluejdbc.plan.Query;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of joins for another engine, where nothing tells the tables' sizes. */
class GuessedOrderTest extends PlanTest {
    @BeforeEach
    void createTables() {
        database.create("buyers", "buyer_id", "born_in VARCHAR");
        database.create("addresses", "address_id", "country VARCHAR", "zip VARCHAR");
        database.create("shops", "shop_id", "shop_zip VARCHAR");
        database.create("sales", "on_day", "in_shop", "to_buyer", "of_item", "amount DOUBLE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"born_in = country", "born_in = upper(country)", "trim(born_in) = lower(country)"})
    void twoTablesThatShareNoKeyMeetOnlyAfterTheFacts(String sameCountry) {
        Query query = Optimizer.optimizeForExport(
                database.bind("SELECT amount FROM buyers, addresses, shops, sales WHERE to_buyer = buyer_id"
                        + " AND in_shop = shop_id AND shop_zip = zip AND " + sameCountry),
                database.columns(),
                database.context(),
                OrderJoins::unseen);

        assertThat(database.text(query).lines().filter(line -> line.contains("join on") && line.contains("born_in")))
                .singleElement()
                .asString()
                .containsAnyOf("to_buyer", "shop_zip");
    }
}
