package io.lanner.amqp.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorCostTest {
    @ParameterizedTest
    @ValueSource(strings = {"/*'*/ a LIKE '%a%b' /*'*/", "--'\n a LIKE '%a%b' --'\n"})
    void aCommentHidesNoLike(String selector) {
        assertThat(new Likes().replaceIn(selector)).doesNotContain("%");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a + 1.0LIKE '%a%b'", "a + 1.e0like '%a%b'", "a + 0x1LIKE '%a%b'"})
    void aNumberHidesNoLike(String selector) {
        assertThatThrownBy(() -> new MessageSelector(selector)).hasMessageContaining("not a valid selector");
    }

    @Test
    void minusSignsDoNotLookLikeAComment() {
        assertThat(new Likes().replaceIn("a = ---1")).isEqualTo("a = - - -1");
    }

    @Test
    void aNameMayEndInLike() {
        String selector = "unlike = 1.5e1 AND b = '/* c */'";
        assertThat(new Likes().replaceIn(selector)).isEqualTo(selector);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"'\" = 1 OR ", "/*'*/", "/*))*/", "\"))\" = 1 OR "})
    void noQuoteOrCommentHidesBrackets(String start) {
        assertThatThrownBy(() -> new MessageSelector(start + "(".repeat(11) + "a = 1" + ")".repeat(11)))
                .hasMessageContaining("levels of brackets");
    }

    @Test
    void textsCannotBeJoinedWithoutEnd() {
        assertThatThrownBy(() -> new MessageSelector("a+".repeat(17) + "a = '+'"))
                .hasMessageContaining("plus signs");
        assertThat(new MessageSelector("a = '" + "+".repeat(17) + "'").correlationId())
                .isEmpty();
    }
}
