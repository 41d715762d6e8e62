gzip -dc genotypes.vcf.gz | bgzip --threads 2 >genotypes.bgzf.vcf.gz
