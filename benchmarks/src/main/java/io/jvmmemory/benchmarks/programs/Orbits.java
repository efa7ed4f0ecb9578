package io.jvmmemory.benchmarks.programs;

/** Bodies that attract each other: arithmetic on double fields, with square roots. */
public final class Orbits {
  private static final double STEP = 0.001;

  private double x;
  private double y;
  private double speedX;
  private double speedY;
  private final double mass;

  private Orbits(int number) {
    x = number;
    y = number * number % 7;
    mass = 1.0 / (1 + number);
  }

  public static void main(String[] args) {
    Orbits[] bodies = new Orbits[12];
    for (int i = 0; i < bodies.length; i++) {
      bodies[i] = new Orbits(i);
    }
    for (int step = 1000 * Integer.parseInt(args[0]); step > 0; step--) {
      for (int i = 0; i < bodies.length; i++) {
        for (int j = i + 1; j < bodies.length; j++) {
          attract(bodies[i], bodies[j]);
        }
        bodies[i].x += STEP * bodies[i].speedX;
        bodies[i].y += STEP * bodies[i].speedY;
      }
    }
    System.out.println(Math.round(bodies[0].x * 1e6));
  }

  private static void attract(Orbits a, Orbits b) {
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double square = dx * dx + dy * dy + 0.01;
    double pull = STEP / (square * Math.sqrt(square));
    a.speedX += dx * b.mass * pull;
    a.speedY += dy * b.mass * pull;
    b.speedX -= dx * a.mass * pull;
    b.speedY -= dy * a.mass * pull;
  }
}
