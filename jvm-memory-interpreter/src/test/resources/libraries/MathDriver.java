import java.util.Arrays;
import org.apache.commons.math3.analysis.integration.SimpsonIntegrator;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.complex.Complex;
import org.apache.commons.math3.distribution.*;
import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.linear.*;
import org.apache.commons.math3.optim.linear.*;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.primes.Primes;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.transform.*;
import org.apache.commons.math3.util.FastMath;

/** Commons Math, to the last bit. */
public class MathDriver {
  static void show(Object value) { System.out.println(value); }

  public static void main(String[] args) {
    MersenneTwister random = new MersenneTwister(11);
    RealMatrix matrix = new Array2DRowRealMatrix(6, 6);
    for (int i = 0; i < 36; i++) matrix.setEntry(i / 6, i % 6, random.nextGaussian());
    show(new LUDecomposition(matrix).getDeterminant());
    show(Arrays.toString(new SingularValueDecomposition(matrix).getSingularValues()));
    show(Arrays.toString(new EigenDecomposition(matrix.multiply(matrix.transpose())).getRealEigenvalues()));
    show(MatrixUtils.inverse(matrix).getSubMatrix(0, 1, 0, 1));
    show(new DescriptiveStatistics(new GammaDistribution(random, 2, 3).sample(200)));
    show(new TDistribution(random, 5).inverseCumulativeProbability(0.975));
    show(new SimpsonIntegrator().integrate(10_000, FastMath::sin, 0, 3) + " " + new BrentSolver().solve(100, x -> FastMath.exp(x) - 5, 0, 3));
    Complex[] spectrum = new FastFourierTransformer(DftNormalization.STANDARD).transform(x -> x * x, 0, 1, 8, TransformType.FORWARD);
    show(Arrays.toString(spectrum));
    show(new BigFraction(3, 7).pow(20).add(new BigFraction(0.1)) + " " + Primes.primeFactors(600_851_475));
    show(Arrays.toString(new SimplexSolver().optimize(
        new LinearObjectiveFunction(new double[] {3, 5}, 0),
        new LinearConstraintSet(
            new LinearConstraint(new double[] {1, 2}, Relationship.LEQ, 14),
            new LinearConstraint(new double[] {3, 1}, Relationship.LEQ, 18)),
        GoalType.MAXIMIZE, new NonNegativeConstraint(true)).getPoint()));
    try {
      matrix.multiply(new Array2DRowRealMatrix(2, 2));
    } catch (IllegalArgumentException e) {
      show(e);
    }
  }
}
