# For BCF, write --bcf.
plink2 --vcf genotypes.vcf.gz --var-filter --snps-only just-acgt --min-alleles 2 --max-alleles 2 \
  --vcf-half-call missing --allow-extra-chr --make-bed --out genotypes
