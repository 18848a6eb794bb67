package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.LookupIds;
import io.lanner.engine.state.Item;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ExpressItemsTest {
    @Test
    void behavesAsASortedMap() {
        Random random = new Random(1);
        ExpressItems items = new ExpressItems();
        TreeMap<Long, Item> model = new TreeMap<>();
        for (int counter = 1; counter < 60_000; counter++) {
            long key = LookupIds.of(random.nextInt(3) * 3, random.nextBoolean() ? 0 : random.nextInt(counter));
            Map.Entry<Long, Item> next = model.ceilingEntry(key);
            assertThat(items.ceiling(key)).isEqualTo(next == null ? null : next.getValue());
            assertThat(items.find(key)).isEqualTo(model.get(key));

            boolean growing = counter / 5000 % 2 == 0;
            if (next == null || random.nextInt(10) < (growing ? 8 : 1)) {
                Item item =
                        new Item(LookupIds.of(random.nextInt(3) * 3, counter), 0, 10, 0, 0, 0, 0, 0, 0, 0, Bytes.EMPTY);
                items.put(item);
                model.put(item.lookupId(), item);
            } else if (random.nextInt(10) == 0) {
                next = Map.entry(next.getKey(), next.getValue().withDeliveries(counter));
                items.put(next.getValue());
                model.put(next.getKey(), next.getValue());
            } else {
                items.remove(model.remove(next.getKey()));
            }
            assertThat(items.bytes()).isEqualTo(10L * model.size());
        }
        assertThat(items.all()).containsExactlyElementsOf(model.values());
        assertThat(items.find(Long.MAX_VALUE)).isNull();
        assertThat(items.find(-1)).isNull();
    }
}
