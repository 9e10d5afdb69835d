package dev.weir.batch.internal.step;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives each use of an operator its own copy of the operator's class.
 *
 * <p>The JIT compiler learns which types reach each call in the bytecode. If all pipelines shared
 * one {@code map} class, its calls would see many types and nothing would be inlined. With a copy
 * for each combination of argument classes, a whole chain compiles to one loop.
 */
public final class Specializer {
  /** Kept with the function's class, so that both are unloaded together. */
  private static final ClassValue<Map<List<Class<?>>, Constructor<?>>> COPIES =
      new ClassValue<>() {
        @Override
        protected Map<List<Class<?>>, Constructor<?>> computeValue(Class<?> function) {
          return new ConcurrentHashMap<>();
        }
      };

  private Specializer() {}

  /**
   * Calls the only constructor of a copy of {@code template}, which must be a top-level class, not
   * a record, and hold no lambda or nested class. The first argument is the user's function.
   *
   * @param <I> an interface of the template; the copy is not an instance of the template itself
   */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // class literals are raw
  public static <I> I create(Class<?> template, Object... arguments) {
    List<Class<?>> key = new ArrayList<>(List.of(template));
    for (int i = 1; i < arguments.length; i++) {
      key.add(arguments[i].getClass());
    }
    try {
      return (I)
          COPIES
              .get(arguments[0].getClass())
              .computeIfAbsent(key, unused -> copy(template))
              .newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot construct " + template, e);
    }
  }

  private static Constructor<?> copy(Class<?> template) {
    try (InputStream code = template.getResourceAsStream(template.getSimpleName() + ".class")) {
      Constructor<?> constructor =
          MethodHandles.privateLookupIn(template, MethodHandles.lookup())
              .defineHiddenClass(requireNonNull(code).readAllBytes(), true)
              .lookupClass()
              .getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return constructor;
    } catch (IOException | IllegalAccessException e) {
      throw new LinkageError("cannot copy " + template, e);
    }
  }
}
