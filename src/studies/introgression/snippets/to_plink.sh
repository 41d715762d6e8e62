# For BCF, write --bcf.
plink2 --vcf genotypes.vcf.gz --var-filter --snps-only just-acgt --min-alleles 2 --max-alleles 2 \
  --vcf-half-call missing --vcf-min-dp 1 --chr-set 95 --allow-extra-chr --make-bed --out genotypes
